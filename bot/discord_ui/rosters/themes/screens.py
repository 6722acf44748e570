"""A server's themes, one theme, and the questions asked when making or deleting one."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from discord import ui

from bot.discord_ui.games.render_context import NAME_LIMIT
from bot.discord_ui.kit.paging import Page
from bot.discord_ui.kit.router import Route, escaped
from bot.discord_ui.kit.screen import RED, Button, Choice, Menu, Screen, row, screen
from bot.discord_ui.kit.text import clip, lines, plain, small, spelled_out
from bot.discord_ui.rosters.entry_text import TWO_CARDS, titled
from bot.discord_ui.rosters.fitting import fitted
from bot.discord_ui.rosters.themes.access import Contents
from bot.discord_ui.themes import theme_choices, theme_title
from bot.league.themes import Theme
from bot.locales import Language
from bot.rosters.advice import needs_two_cards
from bot.rosters.limits import IN_PLAY, THEME_NAME_LENGTH
from bot.rosters.lists import Entry
from bot.rules.contract import Birthday

# Unless noted, a route's first number is a theme's id.
LIST: Route[int] = Route("theme.list", int)
"""A page."""
OPEN: Route[()] = Route("theme.open")
SHOW: Route[int, int] = Route("theme.show", int, int)
EXPORT: Route[int] = Route("theme.export", int)

# These carry the name of the theme that is being made.
PASTE_NEW: Route[str] = Route("theme.paste", str)
PASTED_NEW: Route[str] = Route("theme.pasted", str)
FROM_LIST: Route[str] = Route("theme.own", str)

ADD: Route[int] = Route("theme.add", int)
ADDED: Route[int] = Route("theme.added", int)
RENAME: Route[int] = Route("theme.rename", int)
RENAMED: Route[int] = Route("theme.renamed", int)
ASK_DELETE: Route[int] = Route("theme.delete", int)
DELETE: Route[int] = Route("theme.deleted", int)

# These carry a theme's id, the page to go back to and, after CHOOSE_ENTRY, an entry's id.
CHOOSE_ENTRY: Route[int, int] = Route("theme.entry", int, int)
EDIT: Route[int, int, int] = Route("theme.edit", int, int, int)
REMOVE: Route[int, int, int] = Route("theme.remove", int, int, int)

THEMES_A_PAGE = 10
ENTRIES_A_PAGE = 20


def list_screen(themes: Sequence[Theme], season_id: int | None, number: int, _: Language) -> Screen:
    page = Page.of(themes, number, THEMES_A_PAGE)
    return screen(
        lines(
            "### " + _("Themes in this server"),
            small(_("In a match with a theme, everyone is dealt 15 of its birthdays.")),
        ),
        lines(*(_summary(theme, theme.id == season_id, _) for theme in page.items)),
        small(_("Play one with `/toyon start theme:`, or make one with `/toyon theme create`.")),
        Menu(OPEN(), _("Show a theme…"), theme_choices(page.items, None, _)),
        row(*page.buttons(LIST)),
    )


def theme_screen(
    shown: Contents, number: int, news: str | None, _: Language, undo: Button | None = None
) -> Screen:
    theme, page = shown.theme, Page.of(shown.entries, number, ENTRIES_A_PAGE)
    quick = sum(map(needs_two_cards, shown.entries))
    by = shown.author and _("Made by {name}", name=plain(clip(shown.author, NAME_LIMIT)))
    hidden = _("A moderator has hidden its names, so other members see only the dates.")
    if theme.typed_name:
        hidden = f"{plain(theme.typed_name)} · {hidden}"
    editing = row(
        Button(_.within("birthdays", "Add"), ADD(theme.id)),
        Button(_("Rename"), RENAME(theme.id)),
        Button(_("Delete"), ASK_DELETE(theme.id), RED),
    )

    def draw(longest: int) -> Screen:
        choices = tuple(
            Choice(clip(e.name, longest), str(e.id), spelled_out(e.month, e.day, _))
            for e in page.items
        )
        menu = Menu(CHOOSE_ENTRY(theme.id, page.number), _("Edit or remove…"), choices)
        return screen(
            lines(
                news and f"✅ {news}",
                _summary(theme, shown.is_of_season, _),
                small(by),
                small(hidden) if theme.names_hidden else None,
                small(
                    _("{mark} marks the {n:,} that need only two cards.", mark=TWO_CARDS, n=quick)
                ),
            ),
            row(undo),
            lines(*(_entry(entry, longest, _) for entry in page.items)),
            row(*page.buttons(partial(SHOW, theme.id))),
            small(_("To play it, use `/toyon start theme:` or the lobby's menu.")),
            *((menu, editing) if shown.may_edit else ()),
            row(
                Button(_("Export"), EXPORT(theme.id)),
                Button(_("All themes"), LIST(0)),
            ),
        )

    return fitted(draw)


def removed_news(removed: Iterable[Birthday], _: Language) -> str:
    return lines(_("Removed from the theme:"), *(titled(one, _) for one in removed))


def put_back_news(removed: Iterable[Birthday], _: Language) -> str:
    return lines(_("Back in the theme:"), *(titled(one, _) for one in removed))


def page_of(birthday: Birthday, entries: Sequence[Entry]) -> int:
    return [entry.birthday for entry in entries].index(birthday) // ENTRIES_A_PAGE


def entry_screen(theme_id: int, page: int, entry: Entry, _: Language) -> Screen:
    return screen(
        f"**{plain(entry.name)}** · **{spelled_out(entry.month, entry.day, _)}**",
        row(
            Button(_.within("birthdays", "Edit"), EDIT(theme_id, page, entry.id)),
            Button(_.within("birthdays", "Remove"), REMOVE(theme_id, page, entry.id), RED),
            Button(_.within("birthdays", "Back"), SHOW(theme_id, page)),
        ),
    )


def sources_screen(name: str, listed: int, exists: bool, _: Language) -> Screen:
    own = _("Use my list ({n:,})", n=listed)
    return screen(
        lines(
            f"### {plain(name)}",
            _("⚠️ That theme exists. What you import will replace its birthdays.")
            if exists
            else None,
            _("Where do its birthdays come from? It needs at least {n}.", n=IN_PLAY),
            small(_("For a file, use `/toyon theme create` again with its `file` option.")),
        ),
        row(
            Button(_("Paste lines"), PASTE_NEW(escaped(name))),
            Button(own, FROM_LIST(escaped(name)), disabled=listed < IN_PLAY),
        ),
    )


def delete_screen(shown: Contents, _: Language) -> Screen:
    theme_id = shown.theme.id
    season = _("⚠️ Rated Toyon will go back to everyone's own list.")
    return screen(
        lines(
            "### " + _("Delete this theme?"),
            _summary(shown.theme, shown.is_of_season, _),
            _("This cannot be undone. Matches that have begun keep what they were dealt."),
            season if shown.is_of_season else None,
        ),
        row(
            Button(_("Delete"), DELETE(theme_id), RED),
            Button(_("Export"), EXPORT(theme_id)),
            Button(_("Cancel"), SHOW(theme_id, 0)),
        ),
    )


def name_form(custom_id: str, name: str | None, _: Language) -> ui.Modal:
    box: ui.TextInput[Any] = ui.TextInput(
        custom_id="name", default=name, max_length=THEME_NAME_LENGTH
    )
    form = ui.Modal(title=_("Name the theme"), custom_id=custom_id)
    return form.add_item(ui.Label(text=_("Name"), component=box))


def _summary(theme: Theme, is_of_season: bool, _: Language) -> str:
    season = " · 🏆 " + _("Season theme") if is_of_season else ""
    return f"{theme_title(theme, _)} · " + _("{n:,} birthdays", n=theme.size) + season


def _entry(entry: Entry, longest: int, _: Language) -> str:
    shown = titled(entry, _, longest) if entry.name else spelled_out(entry.month, entry.day, _)
    return f"{shown}\N{NO-BREAK SPACE}{TWO_CARDS}" if needs_two_cards(entry) else shown
