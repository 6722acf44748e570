"""The `custom_id`s of a tournament's buttons. Most begin with the tournament's id."""

from bot.discord_ui.kit.inputs import a_count
from bot.discord_ui.kit.router import Route

JOIN: Route[int] = Route("tournament.join", int)
LEAVE: Route[int] = Route("tournament.leave", int)
START: Route[int] = Route("tournament.start", int)
CHANGE_TIME: Route[int] = Route("tournament.time", int)
NEW_TIME: Route[int] = Route("tournament.reschedule", int)
"""The form that CHANGE_TIME opens."""
CARRY_ON: Route[int] = Route("tournament.carry_on", int)
SKIP_BREAK: Route[int, int] = Route("tournament.skip", int, int)
EXTEND_BREAK: Route[int, int] = Route("tournament.extend", int, int)
"""The second part of both break buttons is the number of stages played, which names the break."""
CANCEL_IT: Route[int] = Route("tournament.cancel", int)
REMOVE: Route[int, int] = Route("tournament.remove", int, int)
READMIT: Route[int, int] = Route("tournament.readmit", int, int)

MY_PLACE: Route[int] = Route("tournament.status", int)
STANDINGS: Route[int, int] = Route("tournament.status", int, int)
"""The second part is the page of the standings."""
LIST: Route[int] = Route("tournament.list", a_count)
OPEN_LISTED: Route[()] = Route("tournament.open")
