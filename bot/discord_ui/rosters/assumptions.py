"""What the importer assumed, in words."""

from bot.discord_ui.kit.text import clip, plain
from bot.locales import N_, Language
from bot.rosters.dates import Order
from bot.rosters.reading.draft import Draft, Note, Remark, Sheet
from bot.rosters.reading.outcome import Evidence, ImportOutcome

_MOST_NAMED = 5

_ORDER_BUTTONS = {
    Order.MONTH_FIRST: N_("Read as month/day"),
    Order.DAY_FIRST: N_("Read as day/month"),
    Order.YEAR_FIRST: N_("Read as year/month/day"),
}
_ORDERS = {
    Order.MONTH_FIRST: N_("month/day (2/3 is February 3)"),
    Order.DAY_FIRST: N_("day/month (2/3 is March 2)"),
    Order.YEAR_FIRST: N_("year/month/day"),
}
_EVIDENCE = {
    Evidence.SETTLED: N_("Dates are read as {order}, the only order that fits them all."),
    Evidence.NONE: N_("The dates do not show their order, so I assumed {order}."),
    Evidence.CONFLICTING: N_("The dates disagree about their order. I used {order}."),
}
_REMARKS = {
    Remark.ENCODING: N_("The text is read as {which}."),
    Remark.ABOVE_HEADER: N_("Rows above the header are left out: {which}"),
    Remark.SHEET_LEFT_OUT: N_("Sheets with no list of birthdays are left out: {which}"),
    Remark.SERIAL_NUMBERS: N_("Five-digit numbers are read as Excel's dates."),
    Remark.TEXT_AFTER_DATE: N_("Words after the date are left out, on lines: {which}"),
    Remark.NAME_FIRST: N_(
        "Both ends look like dates, so the name is taken to be first, on lines: {which}"
    ),
    Remark.TWO_LINES_EACH: N_("Names and dates are read from alternate lines."),
    Remark.UNMARKED_EVENTS: N_("Events taken as birthdays although they do not say so: {which}"),
    Remark.UTC_EVENTS: N_("Events timed in UTC, which may be a day out: {which}"),
    Remark.OWN_ORDER: N_("Lines that only work in another order are read that way: {which}"),
}


def order_name(order: Order, _: Language) -> str:
    return _(_ORDER_BUTTONS[order])


def assumptions(draft: Draft, result: ImportOutcome, _: Language) -> list[str]:
    said = []
    if len(draft.sheets) > 1:
        said.append(_("Sheets read: {which}", which=_some([sheet.title for sheet in draft.sheets])))
    columns = dict.fromkeys(_columns(sheet, _) for sheet in draft.sheets if sheet.names[0].label)
    said += list(columns)[:3]
    if result.evidence in _EVIDENCE:
        said.append(_(_EVIDENCE[result.evidence], order=_(_ORDERS[result.order])))
    for remark, text in _REMARKS.items():
        if notes := [note for note in result.notes if note.remark is remark]:
            said.append(_(text, which=_subjects(notes)))
    return said


def _columns(sheet: Sheet, _: Language) -> str:
    return _(
        "Names come from column “{names}”, and birthdays from “{dates}”.",
        names=plain(clip(sheet.names[0].label, 30)),
        dates=plain(clip(sheet.dates[0].label, 30)),
    )


def _subjects(notes: list[Note]) -> str:
    subjects = [note.subject for note in notes if note.subject]
    return _some(subjects or [str(row) for note in notes for row in note.rows])


def _some(texts: list[str]) -> str:
    texts = list(dict.fromkeys(texts))
    named = ", ".join(plain(clip(text, 14)) for text in texts[:_MOST_NAMED])
    return f"{named} … +{len(texts) - _MOST_NAMED:,}" if len(texts) > _MOST_NAMED else named
