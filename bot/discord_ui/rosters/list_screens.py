"""A user's own list, and the screens that confirm a change to it."""

from collections.abc import Iterable, Mapping, Sequence

from bot.discord_ui.kit.paging import Page
from bot.discord_ui.kit.screen import RED, Button, Divider, Download, Screen, row, screen
from bot.discord_ui.kit.text import lines, plain, small
from bot.discord_ui.rosters import routes
from bot.discord_ui.rosters.entry_text import (
    SHOWN_NAME,
    coverage,
    headcount,
    overlap,
    spelled,
    titled,
)
from bot.discord_ui.rosters.routes import Purpose
from bot.discord_ui.routes import ADD_BIRTHDAYS
from bot.locales import Language
from bot.rosters.limits import IN_PLAY, NAME_LENGTH
from bot.rosters.lists import Entry
from bot.rules.contract import Birthday

Wins = Mapping[tuple[str, int, int], int]


def list_screen(entries: Sequence[Entry], wins: Wins, number: int, _: Language) -> Screen:
    if not entries:
        return empty_screen(_)
    page, playing = Page.of(entries, number, IN_PLAY), entries[:IN_PLAY]
    title = _("Your birthday list: in reserve") if page.number else _("Your birthday list: in play")
    return screen(
        lines(f"### {title}", small(headcount(len(entries), _))),
        lines(*(described(entry, playing, wins, _) for entry in page.items)),
        None if page.number else Divider(),
        None if page.number else coverage(playing, _),
        row(*page.buttons(routes.LIST)),
        row(
            Button(_.within("birthdays", "Add"), ADD_BIRTHDAYS()),
            _pick_button(len(entries), _),
            Button(_.within("birthdays", "Edit"), routes.FIND(Purpose.EDIT, 0, "")),
            Button(_.within("birthdays", "Remove"), routes.FIND(Purpose.REMOVE, 0, "")),
        ),
    )


def described(
    entry: Entry, playing: Sequence[Entry], wins: Wins, _: Language, limit: int = SHOWN_NAME
) -> str:
    won = wins.get((entry.name, entry.month, entry.day))
    title = titled(entry, _, min(limit, SHOWN_NAME))
    if won:
        title += " · " + _.plural("🏆 {n} win", "🏆 {n} wins", won)
    shared = overlap(entry, playing, _, limit)
    return lines(title, small(f"{spelled(entry)} {plain(shared)}" if shared else spelled(entry)))


def empty_screen(_: Language) -> Screen:
    return screen(
        _(
            "Your birthday list is empty. You can still play Toyon: historical figures stand in "
            "until you have {n} of your own.",
            n=IN_PLAY,
        ),
        small(_("Have a spreadsheet or a calendar? Send it with `/toyon roster import`.")),
        row(Button(_("Add birthdays"), ADD_BIRTHDAYS())),
    )


def changed_screen(news: str, size: int, _: Language, undo: Button | None = None) -> Screen:
    """The news of a change, with buttons for what the user may want to do next."""
    return screen(
        lines(news, small(headcount(size, _)) if size else None),
        row(undo),
        row(
            Button(_("Show my list"), routes.LIST(0)),
            Button(_("Add birthdays"), ADD_BIRTHDAYS()),
            _pick_button(size, _),
        ),
    )


def removed_screen(
    removed: Sequence[Entry], came_in: Sequence[Entry], size: int, undo: Button, _: Language
) -> Screen:
    news = lines(
        _("Removed from your list:"),
        *(titled(entry, _, NAME_LENGTH) for entry in removed),
        _("Now in play:") if came_in else None,
        *(titled(entry, _) for entry in came_in),
    )
    return changed_screen(news, size, _, undo)


def put_back_screen(
    removed: Iterable[Birthday], went_out: Sequence[Entry], size: int, _: Language
) -> Screen:
    news = lines(
        _("Back on your list:"),
        *(titled(birthday, _, NAME_LENGTH) for birthday in removed),
        _("Back in reserve:") if went_out else None,
        *(titled(entry, _) for entry in went_out),
    )
    return changed_screen(news, size, _)


def saved_text(entry: Entry, _: Language) -> str:
    place = None if entry.in_play else _("It is in reserve until you pick it.")
    return lines(titled(entry, _, NAME_LENGTH), spelled(entry), place)


def export_screen(data: bytes, size: int, _: Language) -> Screen:
    return screen(
        _.plural(
            "Your {n} birthday. `/toyon roster import` reads this file back.",
            "Your {n:,} birthdays, with those in play first. "
            "`/toyon roster import` reads this file back.",
            size,
        ),
        Download("birthdays.csv", data),
    )


def clear_screen(entries: Sequence[Entry], _: Language) -> Screen:
    return screen(
        _.plural(
            "Remove the {n} birthday on your list? This cannot be undone.",
            "Remove all {n:,} birthdays from your list? This cannot be undone.",
            len(entries),
        ),
        small(_("`/toyon roster export` gives you a copy first.")),
        row(
            Button(_("Clear my list"), routes.CLEAR(*fingerprint(entries)), RED),
            Button(_("Keep my list"), routes.KEEP()),
        ),
    )


def fingerprint(entries: Sequence[Entry]) -> tuple[int, int]:
    """The list's size and newest id. Adding or removing an entry changes at least one."""
    return len(entries), max((entry.id for entry in entries), default=0)


def _pick_button(size: int, _: Language) -> Button | None:
    label = _("Pick {n}", n=IN_PLAY)
    return Button(label, routes.FIND(Purpose.PICK, 0, "")) if size > IN_PLAY else None
