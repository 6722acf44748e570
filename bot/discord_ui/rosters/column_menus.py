"""The menus in which the owner of a file says which columns are meant."""

from itertools import islice

from bot.discord_ui.kit.screen import Choice, Menu
from bot.discord_ui.kit.text import clip, spelled_out
from bot.discord_ui.rosters.fitting import SHORTEST
from bot.locales import N_, Language
from bot.rosters.dates import Order
from bot.rosters.reading.draft import ColumnKind, DateColumn, Draft, NameColumn, Sheet, Unit

_EXAMPLES = 3
_SHEETS = 9
"""Those around the one that is chosen."""
_OF_EVENTS = {
    "SUMMARY": N_("The events' titles"),
    "RRULE": N_("The birthdays, where they recur"),
    "DTSTART": N_("Every event, where it starts"),
}


def column_menu(
    custom_id: str, sheet: Sheet, wanted: ColumnKind, order: Order | None, longest: int, _: Language
) -> Menu:
    """With no order, it is a question, and nothing is chosen yet."""
    columns = list[NameColumn | DateColumn](
        sheet.names if wanted is ColumnKind.NAMES else sheet.dates
    )
    chosen = sheet.name_column if wanted is ColumnKind.NAMES else sheet.date_column
    choices = []
    for index, column in enumerate(columns):
        label = clip(column.label, longest)
        if sheet.unit is Unit.EVENT and column.label in _OF_EVENTS:
            label = _(_OF_EVENTS[column.label])
        examples = " / ".join(clip(one, longest) for one in _examples(column, order, _))
        examples = clip(examples, min(longest + 4, 45)) if longest > SHORTEST else ""
        is_chosen = order is not None and column is chosen
        choices.append(Choice(label or "?", str(index), examples or None, is_chosen))
    return Menu(custom_id, _("Choose a column…"), tuple(choices))


def sheet_menu(custom_id: str, draft: Draft, shown: int, longest: int, _: Language) -> Menu:
    first = max(0, min(shown - _SHEETS // 2, len(draft.sheets) - _SHEETS))
    choices = tuple(
        Choice(_("Sheet: {title}", title=clip(sheet.title, longest)), str(n), chosen=n == shown)
        for n, sheet in islice(enumerate(draft.sheets), first, first + _SHEETS)
    )
    return Menu(custom_id, choices[0].label, choices)


def _examples(column: NameColumn | DateColumn, order: Order | None, _: Language) -> list[str]:
    if isinstance(column, NameColumn):
        return list(islice(filter(None, column.cells), _EXAMPLES))
    dates = islice((cell for cell in column.cells if not cell.fault), _EXAMPLES)
    return [spelled_out(*(one.readings[order or 0] or one.meanings[0]), _) for one in dates]
