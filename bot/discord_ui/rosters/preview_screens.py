"""What an import would do, and the menus for choosing its columns."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from bot.discord_ui.kit.paging import Page
from bot.discord_ui.kit.screen import (
    GREEN,
    GREY,
    Block,
    Button,
    Choice,
    Divider,
    Menu,
    Screen,
    row,
    screen,
)
from bot.discord_ui.kit.text import clip, lines, plain, small, spelled_out
from bot.discord_ui.rosters import routes
from bot.discord_ui.rosters.assumptions import assumptions, doubts, order_name
from bot.discord_ui.rosters.entry_text import SHOWN_NAME, titled
from bot.discord_ui.rosters.explanations import explain_fault
from bot.discord_ui.rosters.fitting import SHORTEST, fitted
from bot.locales import N_, Language
from bot.rosters.dates import Order
from bot.rosters.faults import Flaw
from bot.rosters.limits import IN_PLAY, LIST_SIZE
from bot.rosters.lists import Entry, unlisted
from bot.rosters.previews import ForTheme
from bot.rosters.reading.draft import (
    ColumnKind,
    ColumnQuestion,
    DateColumn,
    Draft,
    DraftSheet,
    NameColumn,
    Unit,
)
from bot.rosters.reading.outcome import ImportOutcome, SkippedRow

FIRST_FEW = 5
SKIPPED_A_PAGE = 8
_EXAMPLES = 3
_SHEETS = 9
"""How many sheets the menu offers, centred on the chosen sheet."""
_EXAMPLE = N_("Each row needs a name and a date, such as `Hatsune Miku 8/31`.")
_OF_EVENTS = {
    "SUMMARY": N_("The events' titles"),
    "RRULE": N_("The birthdays, where they recur"),
    "DTSTART": N_("Every event, where it starts"),
}


def question_screen(preview_id: int, draft: Draft, question: ColumnQuestion, _: Language) -> Screen:
    sheet = draft.sheets[question.sheet]
    if question.wanted is ColumnKind.NAMES:
        title = _("Which of these are the names?")
    else:
        title = _("Which of these are the birthdays?")

    def draw(longest: int) -> Screen:
        return screen(
            lines(
                f"### {title}",
                _("Sheet: {title}", title=plain(sheet.title)) if sheet.title else None,
                small(_("You will see a preview before anything is added.")),
            ),
            _column_menu(
                routes.COLUMN(preview_id, *question), sheet, question.wanted, None, longest, _
            ),
            row(_cancel(preview_id, _)),
        )

    return fitted(draw)


def preview_screen(
    preview_id: int,
    draft: Draft,
    result: ImportOutcome,
    listed: Sequence[Entry],
    number: int,
    _: Language,
    sheet: int = 0,
    theme: ForTheme | None = None,
) -> Screen:
    """`number` is the page of skipped rows. `sheet` is the sheet whose columns are offered."""
    new = len(unlisted(result.birthdays, listed))
    room = LIST_SIZE - len(listed)
    fewest = max(1, IN_PLAY - len(listed)) if theme else 1
    skipped = Page.of(result.skipped, number, SKIPPED_A_PAGE)
    orders = [
        Button(order_name(order, _), routes.PREVIEW(preview_id, order, 0))
        for order in result.other_orders
    ]
    importing = routes.IMPORT(preview_id, result.order)

    nameless = sum(one.fault.flaw is Flaw.NO_NAME for one in result.skipped)

    def draw(longest: int) -> Screen:
        if nameless and not result.birthdays:
            menus = _columns(preview_id, draft, sheet, result.order, longest, _)
            return screen(_no_names(nameless, _), *menus, row(_cancel(preview_id, _)))
        warnings = doubts(result, longest, _)
        return screen(
            lines(*warnings),
            Divider() if warnings else None,
            _read(result, longest, _),
            _theme_counts(theme, result, new, len(listed), longest, _)
            if theme
            else _counts(result, new, room, _),
            lines(*map(small, assumptions(draft, result, longest, _))),
            row(*orders),
            *_columns(preview_id, draft, sheet, result.order, longest, _),
            Divider() if result.skipped else None,
            lines(
                _("**Skipped: {n:,}**", n=len(result.skipped)) if result.skipped else None,
                *(_skipped(one, longest, _) for one in skipped.items),
            ),
            row(*skipped.buttons(partial(routes.PREVIEW, preview_id, result.order))),
            row(
                Button(
                    _("Import"),
                    importing,
                    GREY if warnings or (theme and theme.replaces) else GREEN,
                    disabled=not fewest <= new <= room,
                ),
                _cancel(preview_id, _),
            ),
        )

    return fitted(draw)


def _columns(
    preview_id: int, draft: Draft, number: int, order: Order, longest: int, _: Language
) -> Iterator[Block]:
    sheet = draft.sheets[number]
    if len(draft.sheets) > 1:
        yield _sheet_menu(routes.SHEET(preview_id, order), draft, number, longest, _)
    titles = {ColumnKind.NAMES: _("Names come from:"), ColumnKind.DATES: _("Birthdays come from:")}
    for wanted, title in titles.items():
        if len(sheet.names if wanted is ColumnKind.NAMES else sheet.dates) == 1:
            continue  # There is nothing to choose, as in a plain paste.
        yield f"-# {title}"
        custom_id = routes.CHANGE_COLUMN(preview_id, number, wanted, order)
        yield _column_menu(custom_id, sheet, wanted, order, longest, _)


def _cancel(preview_id: int, _: Language) -> Button:
    return Button(_("Cancel"), routes.CANCEL(preview_id))


def _no_names(dates: int, _: Language) -> str:
    title = _.plural("I found {n} date but no name", "I found {n:,} dates but no names", dates)
    return lines(f"### {title}", _(_EXAMPLE))


def _read(result: ImportOutcome, longest: int, _: Language) -> str:
    count = len(result.birthdays)
    if not count:
        return lines("### " + _("I found no birthdays"), _(_EXAMPLE))
    more, limit = count - FIRST_FEW, min(longest, SHOWN_NAME)
    return lines(
        "### " + _.plural("I read {n} birthday", "I read {n:,} birthdays", count),
        *(titled(birthday, _, limit) for birthday in result.birthdays[:FIRST_FEW]),
        small(_("…and {n:,} more", n=more)) if more > 0 else None,
    )


def _counts(result: ImportOutcome, new: int, room: int, _: Language) -> str:
    known = len(result.birthdays) - new
    too_many = _(
        "⚠️ A list holds up to {limit:,} birthdays. Yours has room for {room:,} more, "
        "and {new:,} of these are new. Shorten the file, or remove some from your list.",
        limit=LIST_SIZE,
        room=room,
        new=new,
    )
    return lines(
        _("Already on your list: {known:,}. New: {new:,}.", known=known, new=new)
        if known
        else None,
        _("Repeats, counted once: {n:,}.", n=result.repeats) if result.repeats else None,
        too_many if new > room else None,
    )


def _theme_counts(
    theme: ForTheme, result: ImportOutcome, new: int, held: int, longest: int, _: Language
) -> str:
    name, known = f"**{plain(clip(theme.name, longest))}**", len(result.birthdays) - new
    if theme.replaces:
        what = _("⚠️ Import **replaces** every birthday in the theme {name}.", name=name)
    elif theme.theme_id:
        what = _("Import adds them to the theme {name}.", name=name)
    else:
        what = _("Import makes them the theme {name}, which this whole server can see.", name=name)
    wrong_size = _(
        "⚠️ A theme has {fewest} to {most:,} birthdays, and this would have {n:,}.",
        fewest=IN_PLAY,
        most=LIST_SIZE,
        n=held + new,
    )
    return lines(
        what,
        _("Already in it: {known:,}. New: {new:,}.", known=known, new=new) if known else None,
        _("Repeats, counted once: {n:,}.", n=result.repeats) if result.repeats else None,
        None if IN_PLAY <= held + new <= LIST_SIZE else wrong_size,
    )


def _skipped(skipped: SkippedRow, longest: int, _: Language) -> str:
    place = {
        Unit.ROW: _("Row {n}", n=skipped.row),
        Unit.LINE: _("Line {n}", n=skipped.row),
        Unit.EVENT: _("Event {n}", n=skipped.row),
        Unit.ENTRY: _("Entry {n}", n=skipped.row),
    }[skipped.sheet.unit]
    parts = (clip(skipped.sheet.title, 12), place, clip(skipped.name, min(longest, 20)))
    where = plain(" · ".join(filter(None, parts)))
    return _("{where}: {why}", where=where, why=explain_fault(skipped.fault, _))


def _column_menu(
    custom_id: str,
    sheet: DraftSheet,
    wanted: ColumnKind,
    order: Order | None,
    longest: int,
    _: Language,
) -> Menu:
    """`order` is None while the user is being asked for the column, so no column is selected."""
    columns = list[NameColumn | DateColumn](
        sheet.names if wanted is ColumnKind.NAMES else sheet.dates
    )
    chosen = sheet.name_column if wanted is ColumnKind.NAMES else sheet.date_column
    choices = []
    for index, column in enumerate(columns):
        values = _examples(column, order, _)
        label = clip(column.label or next(iter(values), _("(empty)")), longest)
        if sheet.unit is Unit.EVENT and column.label in _OF_EVENTS:
            label = _(_OF_EVENTS[column.label])
        examples = " / ".join(clip(one, longest) for one in values)
        examples = clip(examples, min(longest + 4, 45)) if longest > SHORTEST else ""
        is_chosen = order is not None and column is chosen
        choices.append(Choice(label, str(index), examples or None, is_chosen))
    return Menu(custom_id, _("Choose one…"), tuple(choices))


def _sheet_menu(custom_id: str, draft: Draft, shown: int, longest: int, _: Language) -> Menu:
    most = _SHEETS if longest > SHORTEST else 3  # The menus of columns need the room.
    first = max(0, min(shown - most // 2, len(draft.sheets) - most))
    choices = tuple(
        Choice(_("Sheet: {title}", title=clip(sheet.title, longest)), str(n), chosen=n == shown)
        for n, sheet in islice(enumerate(draft.sheets), first, first + most)
    )
    return Menu(custom_id, choices[0].label, choices)


def _examples(column: NameColumn | DateColumn, order: Order | None, _: Language) -> list[str]:
    if isinstance(column, NameColumn):
        return list(islice(filter(None, column.cells), _EXAMPLES))
    dates = islice((cell for cell in column.cells if not cell.fault), _EXAMPLES)
    return [spelled_out(*(one.readings[order or 0] or one.meanings[0]), _) for one in dates]
