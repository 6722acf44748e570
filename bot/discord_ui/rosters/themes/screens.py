"""A server's themes, one theme, and the questions asked when making or deleting one."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from discord import ui

from bot.discord_ui.games.render_context import NAME_LIMIT
from bot.discord_ui.kit.paging import Page
from bot.discord_ui.kit.router import escaped
from bot.discord_ui.kit.screen import RED, Button, Choice, Menu, Screen, row, screen
from bot.discord_ui.kit.text import clip, lines, plain, small, spelled_out
from bot.discord_ui.rosters.entry_text import TWO_CARDS, titled
from bot.discord_ui.rosters.fitting import fitted
from bot.discord_ui.rosters.themes import routes
from bot.discord_ui.rosters.themes.contents import Contents
from bot.discord_ui.themes import theme_choices, theme_title
from bot.league.themes import Theme
from bot.locales import Language
from bot.rosters.advice import needs_two_cards
from bot.rosters.limits import IN_PLAY, THEME_NAME_LENGTH
from bot.rosters.lists import Entry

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
        Menu(routes.OPEN(), _("Show a theme…"), theme_choices(page.items, None, _)),
        row(*page.buttons(routes.LIST)),
    )


def theme_screen(shown: Contents, number: int, news: str | None, _: Language) -> Screen:
    theme, page = shown.theme, Page.of(shown.entries, number, ENTRIES_A_PAGE)
    quick = sum(map(needs_two_cards, shown.entries))
    by = shown.author and _("Made by {name}", name=plain(clip(shown.author, NAME_LIMIT)))
    hidden = _("A moderator has hidden its names, so other members see only the dates.")
    if theme.name:
        hidden = f"{plain(theme.name)} · {hidden}"
    editing = row(
        Button(_.within("birthdays", "Add"), routes.ADD(theme.id)),
        Button(_("Rename"), routes.RENAME(theme.id)),
        Button(_("Delete"), routes.ASK_DELETE(theme.id), RED),
    )

    def draw(longest: int) -> Screen:
        choices = tuple(
            Choice(clip(e.name, longest), str(e.id), spelled_out(e.month, e.day, _))
            for e in page.items
        )
        menu = Menu(routes.CHOOSE_ENTRY(theme.id, page.number), _("Edit or remove…"), choices)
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
            lines(*(_entry(entry, longest, _) for entry in page.items)),
            row(*page.buttons(partial(routes.SHOW, theme.id))),
            small(_("To play it, use `/toyon start theme:` or the lobby's menu.")),
            *((menu, editing) if shown.may_edit else ()),
            row(
                Button(_("Export"), routes.EXPORT(theme.id)),
                Button(_("All themes"), routes.LIST(0)),
            ),
        )

    return fitted(draw)


def entry_screen(theme_id: int, page: int, entry: Entry, _: Language) -> Screen:
    """Edit opens its form with the two texts in bold."""
    return screen(
        f"**{plain(entry.name)}** · **{spelled_out(entry.month, entry.day, _)}**",
        row(
            Button(_.within("birthdays", "Edit"), routes.EDIT(theme_id, page, entry.id)),
            Button(_.within("birthdays", "Remove"), routes.REMOVE(theme_id, page, entry.id), RED),
            Button(_.within("birthdays", "Back"), routes.SHOW(theme_id, page)),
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
            Button(_("Paste lines"), routes.PASTE_NEW(escaped(name))),
            Button(own, routes.FROM_LIST(escaped(name)), disabled=listed < IN_PLAY),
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
            Button(_("Delete"), routes.DELETE(theme_id), RED),
            Button(_("Export"), routes.EXPORT(theme_id)),
            Button(_("Cancel"), routes.SHOW(theme_id, 0)),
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
