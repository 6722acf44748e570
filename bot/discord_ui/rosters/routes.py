"""The buttons, menus and forms of birthday lists. Each acts only on the list of whoever uses it."""

from enum import StrEnum, auto

from bot.discord_ui.kit.router import Route
from bot.rosters.dates import Order
from bot.rosters.reading.draft import Wanted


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
EDIT: Route[int, int, int] = Route("roster.edit", int, int, int)
"""An entry, its month and its day. Its name, which would not fit, is the button's label."""
EDITED: Route[int] = Route("roster.edited", int)
SWAP: Route[str, int, str] = Route("roster.swap", str, int, str)
"""The ids that come in, joined by dots, then the page and query to go back to."""
RANDOM: Route[()] = Route("roster.random")

PASTED: Route[()] = Route("roster.pasted")
COLUMN: Route[int, int, Wanted] = Route("roster.column", int, int, Wanted)
"""A preview, and the sheet and column that it asks about."""
PREVIEW: Route[int, Order, int] = Route("roster.preview", int, _order, int)
"""A preview, the order to read it in, and a page of its skipped rows."""
IMPORT: Route[int, Order] = Route("roster.import", int, _order)
CANCEL: Route[int] = Route("roster.cancel", int)
