"""The preview's sentences about what the importer assumed, and what it is unsure of."""

from bot.discord_ui.kit.text import clip, plain
from bot.discord_ui.rosters.fitting import SHORTEST
from bot.locales import N_, Language
from bot.rosters.dates import Order
from bot.rosters.reading.draft import Draft, Note, Remark
from bot.rosters.reading.outcome import Evidence, ImportOutcome

_MOST_NAMED = 5
_MOST_DOUBTS = 4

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
    Remark.OWN_ORDER: N_("Lines that only work in another order are read that way: {which}"),
    Remark.UNDER_HEADINGS: N_("Each name is given the date that stands over it."),
    Remark.SEVERAL_NAMES: N_("Several names share one date, on lines: {which}"),
    Remark.LINES_LEFT_OUT: N_("Lines with a date but no label are left out: {which}"),
}
_DOUBTS = {
    Remark.UNSURE_ENCODING: N_(
        "The text is read as {which}, but I am not sure. If the names look wrong, "
        "send the file again with `encoding`."
    ),
    Remark.UNSURE_HEADINGS: N_("I gave each name the date above it. Is it the one below?"),
    Remark.UNSURE_PAIRS: N_(
        "I read two names on every line. If it is one, put it in quotation marks."
    ),
    Remark.UTC_TIMES: N_("The dates have times in UTC, so they may be a day out."),
    Remark.UTC_EVENTS: N_("Events timed in UTC, which may be a day out: {which}"),
    Remark.ONE_DATE: N_("Most entries have the same date. Is that right?"),
    Remark.ONE_NAME: N_("Most entries have the same name. Is that right?"),
    Remark.NOT_NAMES: N_("These may not be names: {which}"),
}


def order_name(order: Order, _: Language) -> str:
    return _(_ORDER_BUTTONS[order])


def assumptions(draft: Draft, result: ImportOutcome, longest: int, _: Language) -> list[str]:
    said = []
    if len(draft.sheets) > 1:
        said.append(
            _("Sheets read: {which}", which=_some([sheet.title for sheet in draft.sheets], longest))
        )
    if result.evidence in _EVIDENCE:
        said.append(_(_EVIDENCE[result.evidence], order=_(_ORDERS[result.order])))
    return said + _sentences(_REMARKS, result, longest, _)


def doubts(result: ImportOutcome, longest: int, _: Language) -> list[str]:
    """A heading and the signs that the file was misread, or nothing if there are no signs."""
    signs = _sentences(_DOUBTS, result, longest, _)[:_MOST_DOUBTS]
    return ["### ⚠️ " + _("Check this before you import"), *signs] if signs else []


def _sentences(
    texts: dict[Remark, str], result: ImportOutcome, longest: int, _: Language
) -> list[str]:
    about = {remark: [note for note in result.notes if note.remark is remark] for remark in texts}
    return [
        _(texts[remark], which=_subjects(notes, longest))
        for remark, notes in about.items()
        if notes
    ]


def _subjects(notes: list[Note], longest: int) -> str:
    subjects = [note.subject for note in notes if note.subject]
    return _some(subjects or [str(row) for note in notes for row in note.rows], longest)


def _some(texts: list[str], longest: int) -> str:
    texts, most = list(dict.fromkeys(texts)), _MOST_NAMED if longest > 10 else 1
    named = ", ".join(
        plain(clip(text, 14 if longest > SHORTEST else longest)) for text in texts[:most]
    )
    return f"{named} … +{len(texts) - most:,}" if len(texts) > most else named
