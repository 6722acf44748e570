"""The buttons, menus and forms of birthday lists. Each docstring says what the id carries."""

from enum import StrEnum, auto

from bot.discord_ui.kit.router import Route
from bot.rosters.dates import Order
from bot.rosters.reading.draft import ColumnKind


class Purpose(StrEnum):
    """Why the user is looking for an entry."""

    PICK = auto()
    EDIT = auto()
    REMOVE = auto()


def _order(text: str) -> Order:
    return Order(int(text))


LIST: Route[int] = Route("roster.list", int)
"""A page."""
CLEAR: Route[int, int] = Route("roster.clear", int, int)
"""The list's size and newest id, so that an old button cannot clear a list that has changed."""
KEEP: Route[()] = Route("roster.keep")

FIND: Route[Purpose, int, str] = Route("roster.find", Purpose, int, str)
"""A page of the entries that match a query."""
FOUND: Route[Purpose, int, str] = Route("roster.found", Purpose, int, str)
SEARCH: Route[Purpose] = Route("roster.search", Purpose)
SEARCHED: Route[Purpose] = Route("roster.searched", Purpose)
SWAP: Route[str, int, str] = Route("roster.swap", str, int, str)
"""The ids of the entries coming in, joined by dots, and the page and query to show next."""
RANDOM: Route[int, int, str] = Route("roster.random", int, int, str)
UNPICK: Route[int, int, str] = Route("roster.unpick", int, int, str)
"""RANDOM and UNPICK both carry the `Lineup` that Undo restores."""

# The editor's routes begin with a `Place`: a theme's id or 0, and a page.
PUT_BACK: Route[int, int, int] = Route("roster.undo", int, int, int)
"""The id of the stored entries that were removed."""
EDITED: Route[int, int, int] = Route("roster.edited", int, int, int)
"""The entry's id."""
EDIT_AGAIN: Route[int, int, int, str, str] = Route("roster.again", int, int, int, str, str)
"""The entry's id, and the date and name with which to fill the form."""
EDIT_LONG_NAME_AGAIN: Route[int, int, int, str, int] = Route("roster.long", int, int, int, str, int)
"""The entry's id, the date, and the id of the stored name."""

PASTED: Route[()] = Route("roster.pasted")
COLUMN: Route[int, int, ColumnKind] = Route("roster.column", int, int, ColumnKind)
"""A preview, and the sheet and column that it asks about."""
SHEET: Route[int, Order] = Route("roster.sheet", int, _order)
"""A preview and its date order. The menu chooses the sheet whose columns are offered."""
CHANGE_COLUMN: Route[int, int, ColumnKind, Order] = Route(
    "roster.column", int, int, ColumnKind, _order
)
"""As COLUMN, and then the preview's date order. It is for the menus on the preview itself."""
PREVIEW: Route[int, Order, int] = Route("roster.preview", int, _order, int)
"""A preview, the order to read its dates in, and a page of its skipped rows."""
IMPORT: Route[int, Order] = Route("roster.import", int, _order)
CANCEL: Route[int] = Route("roster.cancel", int)
