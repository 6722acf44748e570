"""A lobby's private Options, which offer each person only what they may use."""

from functools import partial

from bot.discord_ui.games import house_rules
from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.kit.paging import Page
from bot.discord_ui.kit.screen import (
    GREEN,
    Block,
    Button,
    Choice,
    Divider,
    Menu,
    Screen,
    row,
    screen,
)
from bot.discord_ui.kit.text import lines, small
from bot.discord_ui.table import routes
from bot.discord_ui.table.screens.changed_terms import changes, offer_code
from bot.discord_ui.table.screens.kinds import wording
from bot.discord_ui.table.screens.lobby import birthdays_button, expected_time, length_text
from bot.discord_ui.table.screens.players import title
from bot.discord_ui.themes import A_PAGE, OWN_LISTS, theme_choices, theme_title
from bot.locales import Language
from bot.rosters.limits import IN_PLAY
from bot.rules import GAMES
from bot.tables.terms import Clock
from bot.tables.view import TableView

Blocks = tuple[Block | None, ...]


def options(view: TableView, user_id: int, _: Language, news: str | None = None) -> Screen:
    """`view` is the public view, because someone with no seat can open Options too."""
    terms, is_host = view.terms, user_id == view.host
    return screen(
        lines(f"### {title(view, _)} · " + _("Options"), news),
        *_to_accept(view, user_id, _),
        lines(
            length_text(view, _),
            _theme_text(view, _),
            _computers_text(view, _),
            house_rules.described(terms.game, terms.options, _),
            small(wording(view).lobby_stakes(view, _)),
        ),
        *(_for_host(view, _) if is_host else _for_guest(view, user_id, _)),
        accent=GAME_UIS[terms.game].accent,
    )


def themes_page(view: TableView, number: int, _: Language) -> Screen:
    page = Page.of([OWN_LISTS, *view.themes], number, A_PAGE)
    return screen(
        "### " + _("Themes in this server"),
        *_to_accept(view, view.host, _),
        Menu(routes.SET_THEME(view.id), _("Choose a theme…"), theme_choices(page.items, None, _)),
        row(
            *page.buttons(partial(routes.THEMES, view.id)),
            Button(_("Options"), routes.OPTIONS(view.id)),
        ),
    )


def _to_accept(view: TableView, user_id: int, _: Language) -> Blocks:
    if not any(player.user_id == user_id and player.agreed_to for player in view.players):
        return ()
    accept = routes.ACCEPT(view.id, offer_code(view.terms.game, view.offer))
    text = lines("⚠️ **" + _("The terms have changed") + "**", changes(view, _))
    return text, row(Button(_("Accept"), accept, GREEN)), Divider()


def _for_host(view: TableView, _: Language) -> Blocks:
    call = Button(_("Call players"), routes.CALL(view.id), emoji="📣")
    note = _("Call players mentions those who asked to be pinged.")
    return (
        _length_menu(view, _),
        _theme_menu(view, _),
        row(*_host_buttons(view, _)),
        row(*_computer_buttons(view, _)),
        row(call if view.can_call else None, _birthdays_button(view, _)),
        small(note) if view.can_call else None,
    )


def _for_guest(view: TableView, user_id: int, _: Language) -> Blocks:
    birthdays = _birthdays_button(view, _)
    is_seated = any(player.user_id == user_id for player in view.players)
    return (
        small(_("No birthday list yet? Famous people stand in.")) if birthdays else None,
        row(birthdays),
        small(_guests_note(view, _, is_seated=is_seated)),
    )


def _length_menu(view: TableView, _: Language) -> Menu:
    game, rules = GAME_UIS[view.terms.game], GAMES[view.terms.game]
    choices = []
    for value in rules.options[rules.length_option].allowed:
        chosen = rules.read_options({**view.terms.options, rules.length_option: value})
        label = game.length(chosen, _).label
        choices.append(Choice(label, str(value), expected_time(view, chosen, _)))
    return Menu(routes.SET_LENGTH(view.id), _("Change the length"), tuple(choices))


def _theme_text(view: TableView, _: Language) -> str | None:
    if (theme := view.terms.theme) is None:
        return None
    how = _("Each seat is dealt 15 of its {n:,} birthdays.", n=theme.size)
    if theme.size == IN_PLAY:
        how = _("Everyone has the same 15 birthdays.")
    return lines(theme_title(theme, _), small(how))


def _theme_menu(view: TableView, _: Language) -> Menu | None:
    if not view.themes:
        return None
    season_first = sorted(view.themes, key=lambda theme: theme.id != view.terms.season_theme_id)
    # No theme is marked as chosen, so that the menu keeps showing its placeholder.
    choices = theme_choices([OWN_LISTS, *season_first[:A_PAGE]], None, _)
    return Menu(routes.SET_THEME(view.id), _("Choose a theme…"), choices)


def _host_buttons(view: TableView, _: Language) -> tuple[Button | None, ...]:
    return (
        Button(_("House rules"), routes.HOUSE_RULES(view.id)),
        _stakes_button(view, _) if view.terms.policy.can_be_rated else None,
        Button(_("All themes"), routes.THEMES(view.id, 0)) if view.themes[A_PAGE:] else None,
    )


def _stakes_button(view: TableView, _: Language) -> Button:
    if view.terms.rated:
        return Button(_("Make it casual"), routes.SET_RATED(view.id, 0))
    label = _("Make it rated") if view.terms.is_standard else _("Reset to rated")
    return Button(label, routes.SET_RATED(view.id, 1))


def _computers_text(view: TableView, _: Language) -> str:
    return _("Computers: **{n}**", n=view.offer.computers)


def _computer_buttons(view: TableView, _: Language) -> tuple[Button | None, ...]:
    is_full = len(view.players) == GAMES[view.terms.game].seats[-1]
    remove = Button(_("Remove computer"), routes.REMOVE_COMPUTER(view.id))
    return (
        None if is_full else Button(_("Add computer"), routes.ADD_COMPUTER(view.id)),
        remove if view.offer.computers else None,
    )


def _birthdays_button(view: TableView, _: Language) -> Button | None:
    return None if view.terms.theme else birthdays_button(view, _)


def _guests_note(view: TableView, _: Language, *, is_seated: bool) -> str:
    if not is_seated:
        return _("Press Join in the lobby to take a seat. The host chooses the terms.")
    if view.terms.clock is Clock.SLOW:
        return _("If the host is idle for 12 hours, any player can start.")
    return _("If the host is idle for two minutes, any player can start.")
