"""The buttons by which one feature leads to another."""

from bot.discord_ui.kit.router import Route

RULES: Route[str] = Route("rules", str)
"""Open a game's rules, as this server plays them."""
TABLE_RULES: Route[str, int] = Route("rules", str, int)
"""The same under the house rules with this code."""

PRACTICE: Route[str] = Route("practice", str)
"""Start a short match of a game against computers."""

REVIEW: Route[int] = Route("review", int)
"""Show a player of this match their review of it, in a new message."""

READY: Route[int] = Route("lobby.ready", int)
"""At a tournament's table."""

ADD_BIRTHDAYS: Route[()] = Route("roster.paste")
"""Open the form for adding birthdays."""

CANCEL: Route[()] = Route("cancel")
"""Answer a confirmation with no."""
