"""Choosing a theme in the lobby."""

from functools import partial

from bot.discord_ui.kit.paging import Page
from bot.discord_ui.kit.screen import Button, Menu, Screen, row, screen
from bot.discord_ui.kit.text import lines, small
from bot.discord_ui.table import routes
from bot.discord_ui.themes import A_PAGE, OWN_LISTS, theme_choices, theme_title
from bot.locales import Language
from bot.rosters.limits import IN_PLAY
from bot.tables.view import TableView


def theme_text(view: TableView, _: Language) -> str | None:
    if (theme := view.terms.theme) is None:
        return small(_("No birthday list yet? Famous people stand in.")) if view.themes else None
    how = _("Each seat is dealt 15 of its {n:,} birthdays.", n=theme.size)
    if theme.size == IN_PLAY:
        how = _("Everyone has the same 15 birthdays.")
    return lines(theme_title(theme, _), small(how))


def theme_menu(view: TableView, _: Language) -> Menu | None:
    if not view.themes:
        return None
    season_first = sorted(view.themes, key=lambda theme: theme.id != view.terms.season_theme_id)
    # Nothing is marked as chosen, so that the menu goes on saying what it is for.
    choices = theme_choices([OWN_LISTS, *season_first[:A_PAGE]], None, _)
    return Menu(routes.SET_THEME(view.id), _("Choose a theme (host)"), choices)


def more_themes_button(view: TableView, _: Language) -> Button | None:
    return Button(_("All themes"), routes.THEMES(view.id, 0)) if view.themes[A_PAGE:] else None


def themes_page(view: TableView, number: int, _: Language) -> Screen:
    page = Page.of([OWN_LISTS, *view.themes], number, A_PAGE)
    return screen(
        "### " + _("Themes in this server"),
        Menu(routes.SET_THEME(view.id), _("Choose a theme…"), theme_choices(page.items, None, _)),
        row(*page.buttons(partial(routes.THEMES, view.id))),
    )
