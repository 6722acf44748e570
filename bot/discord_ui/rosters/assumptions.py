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
    Remark.ABOVE_HEADER: N_("What stands above the header is left out ({which})."),
    Remark.SHEET_LEFT_OUT: N_("Sheets with no list of birthdays are left out: {which}"),
    Remark.SERIAL_NUMBERS: N_("Five-digit numbers are read as Excel's dates."),
    Remark.TEXT_AFTER_DATE: N_("Words after the date are left out ({which})."),
    Remark.NAME_FIRST: N_("Both ends look like dates, so the name is taken to be first ({which})."),
    Remark.TWO_LINES_EACH: N_("Names and dates are read from alternate lines."),
    Remark.UNMARKED_EVENTS: N_(
        "Events are taken as birthdays although they do not say so ({which})."
    ),
    Remark.OWN_ORDER: N_("A date that only works in another order is read that way ({which})."),
    Remark.UNDER_HEADINGS: N_("Each name is given the date that stands over it."),
    Remark.SEVERAL_NAMES: N_("Several names share one date ({which})."),
    Remark.LINES_LEFT_OUT: N_("A date with no label is left out ({which})."),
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
    Remark.UTC_EVENTS: N_("Events timed in UTC may be a day out ({which})."),
    Remark.OTHER_DATES: N_("The dates come from “{which}”, so they may not be birthdays."),
    Remark.ONE_DATE: N_("Most entries have the same date. Is that right?"),
    Remark.ONE_NAME: N_("The same name keeps repeating: {which}"),
    Remark.NO_NAMES: N_("I found dates, but the names are empty."),
    Remark.LONE_NAME: N_("Only one date has a name, and it may be a heading: {which}"),
    Remark.OTHER_FIELD: N_("The names come from “{which}”, which is not a heading for names."),
    Remark.NUMBERS: N_("These look like ages, numbers or symbols, not names: {which}"),
    Remark.DETAILS: N_("These look like labels, links or other details, not names: {which}"),
    Remark.PLACES: N_("These look like places, not names: {which}"),
    Remark.SENTENCES: N_("These look like sentences, not names: {which}"),
    Remark.NOT_NAMES: N_("These may not be names: {which}"),
}
_PLACES = {
    Remark.ABOVE_HEADER: N_("row {n}"),
    Remark.UNMARKED_EVENTS: N_("event {n}"),
    Remark.UTC_EVENTS: N_("event {n}"),
}
"""What a remark's numbers count, where they do not count lines."""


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
        _(texts[remark], which=_subjects(notes, longest, _))
        for remark, notes in about.items()
        if notes
    ]


def _subjects(notes: list[Note], longest: int, _: Language) -> str:
    """What the notes are about. Each number has its unit, or it would read as a count."""
    if subjects := [note.subject for note in notes if note.subject]:
        is_heading = notes[0].remark in (Remark.OTHER_DATES, Remark.OTHER_FIELD)
        return _some(subjects, longest, 40 if is_heading else 14)
    place = _PLACES.get(notes[0].remark, N_("line {n}"))
    rows = list(dict.fromkeys(row for note in notes for row in note.rows))
    most = _MOST_NAMED if longest > 10 else 1
    return _listed([_(place, n=row) for row in rows[:most]], len(rows))


def _some(texts: list[str], longest: int, limit: int = 14) -> str:
    texts, most = list(dict.fromkeys(texts)), _MOST_NAMED if longest > 10 else 1
    limit = min(limit, max(longest, 14)) if longest > SHORTEST else longest
    return _listed([plain(clip(text, limit)) for text in texts[:most]], len(texts))


def _listed(shown: list[str], total: int) -> str:
    more = f" … +{total - len(shown):,}" if total > len(shown) else ""
    return ", ".join(shown) + more
