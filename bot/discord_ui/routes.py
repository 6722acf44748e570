"""The buttons by which one feature leads to another."""

from bot.discord_ui.kit.router import Route

RULES: Route[str] = Route("rules", str)
"""Open a game's rules, as this server plays them."""
TABLE_RULES: Route[str, int] = Route("rules", str, int)
"""Open a game's rules, with the house rules that the code stands for."""

LESSON: Route[str] = Route("lesson", str)
"""Start a game's lesson."""

PRACTICE: Route[str] = Route("practice", str)
"""Start a short match of a game against computers."""

REVIEW: Route[int] = Route("review", int)
"""Show the user their review of this match, in a new message."""

READY: Route[int] = Route("lobby.ready", int)
"""Say that the user is ready for the deal at this tournament table."""

ADD_BIRTHDAYS: Route[()] = Route("roster.paste")
"""Open the form for adding birthdays."""

CANCEL: Route[()] = Route("cancel")
"""Answer a confirmation with no."""
