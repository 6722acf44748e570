"""The buttons, menus and forms of birthday lists. Each acts only on the list of whoever uses it."""

from enum import StrEnum, auto

from bot.discord_ui.kit.router import Route
from bot.rosters.dates import Order
from bot.rosters.reading.draft import ColumnKind


class Purpose(StrEnum):
    """What an entry is being looked for."""

    PICK = auto()
    EDIT = auto()
    REMOVE = auto()


def _order(text: str) -> Order:
    return Order(int(text))


LIST: Route[int] = Route("roster.list", int)
"""A page."""
CLEAR: Route[int, int] = Route("roster.clear", int, int)
"""The size and newest id of the list in question, so that an old button spares a newer list."""
KEEP: Route[()] = Route("roster.keep")

FIND: Route[Purpose, int, str] = Route("roster.find", Purpose, int, str)
"""A page of the entries that match a query."""
FOUND: Route[Purpose, int, str] = Route("roster.found", Purpose, int, str)
SEARCH: Route[Purpose] = Route("roster.search", Purpose)
SEARCHED: Route[Purpose] = Route("roster.searched", Purpose)
EDITED: Route[int] = Route("roster.edited", int)
SWAP: Route[str, int, str] = Route("roster.swap", str, int, str)
"""The ids that come in, joined by dots, then the page and query to go back to."""
RANDOM: Route[int, int, str] = Route("roster.random", int, int, str)
UNPICK: Route[int, int, str] = Route("roster.unpick", int, int, str)
"""Both carry a `Lineup`: the one that Undo leads back to."""
PUT_BACK: Route[str] = Route("roster.back", str)
"""For each removed entry `month-day-id`, the id of who replaced it. The message has the names."""
EDIT_AGAIN: Route[int] = Route("roster.again", int)
"""An entry. The message has what was typed for it."""

PASTED: Route[()] = Route("roster.pasted")
COLUMN: Route[int, int, ColumnKind] = Route("roster.column", int, int, ColumnKind)
"""A preview, and the sheet and column that it asks about."""
SHEET: Route[int, Order] = Route("roster.sheet", int, _order)
"""Choose the sheet whose columns a preview offers."""
CHANGE_COLUMN: Route[int, int, ColumnKind, Order] = Route(
    "roster.column", int, int, ColumnKind, _order
)
"""The same from the preview itself, with the order that it is read in."""
PREVIEW: Route[int, Order, int] = Route("roster.preview", int, _order, int)
"""A preview, the order to read it in, and a page of its skipped rows."""
IMPORT: Route[int, Order] = Route("roster.import", int, _order)
CANCEL: Route[int] = Route("roster.cancel", int)
