"""Looking through a list for the entries to pick, edit or remove."""

from collections.abc import Sequence
from functools import partial

from bot.discord_ui.kit.paging import Page
from bot.discord_ui.kit.router import escaped
from bot.discord_ui.kit.screen import (
    MOST_CHOICES,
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
from bot.discord_ui.rosters.entry_text import (
    TWO_CARDS,
    cards,
    comparison,
    coverage,
    overlap,
    titled,
)
from bot.discord_ui.rosters.fitting import fitted
from bot.discord_ui.rosters.list_screens import changed_screen, described, empty_screen
from bot.discord_ui.rosters.routes import Purpose
from bot.discord_ui.rosters.undoing import Lineup
from bot.locales import Language
from bot.rosters.advice import needs_two_cards
from bot.rosters.limits import IN_PLAY
from bot.rosters.lists import Entry
from bot.rosters.typed import search

MOST_AT_ONCE = 5
"""The most entries to choose at once. Their ids must fit in one `custom_id`."""
RESERVES_A_PAGE = 10
"""The reserves share a message with the 15 in play, which take half of the message's bytes."""


def finder_screen(
    entries: Sequence[Entry],
    purpose: Purpose,
    number: int,
    query: str,
    _: Language,
    undo: Lineup | None = None,
    came_in: Sequence[Entry] = (),
) -> Screen:
    playing, picking = entries[:IN_PLAY], purpose is Purpose.PICK
    if not entries:
        return empty_screen(_)
    if picking and len(entries) <= IN_PLAY:
        news = _("Your whole list is in play. With more than {n}, you can choose.", n=IN_PLAY)
        return changed_screen(lines(news, comparison(playing, _)), len(entries), _)
    found = search(entries[IN_PLAY:] if picking else entries, query)
    page = Page.of(found, number, RESERVES_A_PAGE if picking else MOST_CHOICES)
    title, prompt, most = {
        Purpose.PICK: (_("Pick {n}", n=IN_PLAY), _("Bring in a reserve…"), MOST_AT_ONCE),
        Purpose.EDIT: (_("Edit a birthday"), _("Choose who to edit…"), 1),
        Purpose.REMOVE: (_("Remove birthdays"), _("Choose who to remove…"), MOST_AT_ONCE),
    }[purpose]
    menu_id = routes.FOUND(purpose, page.number, escaped(query))

    marks = dict.fromkeys(came_in, "🆕 ")
    drawn = _("Picked at random. Those that came into play are marked 🆕.") if marks else None
    # The button passes on the same line-up, so Undo goes back to before the first of many draws.
    at_random = Button(_("Pick at random"), routes.RANDOM(*undo or Lineup.of(entries)))

    def draw(longest: int) -> Screen:
        choices = tuple(_choice(entry, playing, longest, _) for entry in page.items)
        return screen(
            lines(f"### {title}", drawn),
            lines(*(marks.get(e, "") + described(e, playing, {}, _, longest) for e in playing))
            if picking
            else None,
            Divider() if picking else None,
            lines(coverage(playing, _), comparison(playing, _)) if picking else None,
            _matches(len(found), query, purpose, _) if query else None,
            Menu(menu_id, prompt, choices, most=min(most, len(choices))) if choices else None,
            row(*page.buttons(partial(_page_id, purpose, query))),
            row(
                Button(_.within("birthdays", "Search"), routes.SEARCH(purpose)),
                Button(_("Show all"), routes.FIND(purpose, 0, "")) if query else None,
                at_random if picking else None,
                Button(_("Show my list"), routes.LIST(0)),
            ),
            # The list is too tall for a phone, so Undo goes below it, near Pick at random.
            row(_undo_button(undo, _)),
        )

    return fitted(draw)


def swap_screen(
    coming: Sequence[Entry],
    playing: Sequence[Entry],
    number: int,
    query: str,
    _: Language,
    undo: Lineup | None = None,
) -> Screen:
    ids = ".".join(str(entry.id) for entry in coming)
    prompt = _.plural("Choose {n} to take out…", "Choose {n} to take out…", len(coming))

    def draw(longest: int) -> Screen:
        choices = tuple(_choice(entry, [*coming, *playing], longest, _) for entry in playing)
        return screen(
            # Undo stays at the top, away from the button that only leaves this screen.
            row(_undo_button(undo, _)),
            lines("### " + _("Coming in"), *(titled(entry, _) for entry in coming)),
            small(_("Those that you take out stay on your list, in reserve.")),
            Menu(
                routes.SWAP(ids, number, escaped(query)), prompt, choices, len(coming), len(coming)
            ),
            row(Button(_("Choose other reserves"), _page_id(Purpose.PICK, query, number))),
        )

    return fitted(draw)


def _undo_button(undo: Lineup | None, _: Language) -> Button | None:
    return Button(_("Undo random pick"), routes.UNPICK(*undo), emoji="↩️") if undo else None


def _page_id(purpose: Purpose, query: str, number: int) -> str:
    return routes.FIND(purpose, number, escaped(query))


def _choice(entry: Entry, playing: Sequence[Entry], longest: int, _: Language) -> Choice:
    mark = f"{TWO_CARDS} " if needs_two_cards(entry) else ""
    parts = (
        spelled_out(entry.month, entry.day, _),
        mark + cards(entry)[0],
        overlap(entry, playing, _, longest),
    )
    description = clip(" · ".join(filter(None, parts)), 100)
    return Choice(clip(entry.name, longest), str(entry.id), description)


def _matches(count: int, query: str, purpose: Purpose, _: Language) -> str:
    if purpose is Purpose.PICK:
        return _("Reserves that match “{query}”: {n:,}", query=plain(query), n=count)
    return _("Entries that match “{query}”: {n:,}", query=plain(query), n=count)
