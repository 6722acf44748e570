"""The lobby: who is playing, on what terms, and for how long."""

from functools import partial

from bot.discord_ui.games import house_rules
from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.games.render_context import SEAT_MARKS, RenderContext
from bot.discord_ui.games.terms import CLOCKS, LEVELS, PACES
from bot.discord_ui.kit.paging import Page
from bot.discord_ui.kit.screen import GREEN, RED, Button, Choice, Divider, Menu, Screen, row, screen
from bot.discord_ui.kit.text import countdown, lines, small
from bot.discord_ui.routes import TABLE_RULES
from bot.discord_ui.table import routes
from bot.discord_ui.table.screens.changed_terms import changed_terms, offer_code
from bot.discord_ui.table.screens.kinds import wording
from bot.discord_ui.table.screens.players import stop_votes, title
from bot.discord_ui.themes import A_PAGE, OWN_LISTS, theme_choices, theme_title
from bot.locales import Language
from bot.rosters.limits import IN_PLAY
from bot.rules import GAMES
from bot.tables.terms import Clock
from bot.tables.view import TableView


def lobby(view: TableView, context: RenderContext) -> Screen:
    _, game, rules = context.language, GAME_UIS[view.terms.game], GAMES[view.terms.game]
    assert view.deadline
    has_computer = any(player.user_id is None for player in view.players)
    is_full = len(view.players) == rules.seats[-1]
    policy, stakes = view.terms.policy, wording(view).lobby_stakes(view, _)
    clock = _("Clock: {clock}", clock=_(CLOCKS[view.terms.clock])) if policy.has_clock else None
    pace = _("Pace: {pace}", pace=_(PACES[view.terms.pace])) if view.terms.pace else None
    closes = _("The lobby closes {when} if nothing happens.", when=countdown(view.deadline))
    if view.terms.clock is Clock.SLOW:
        closes = _("The lobby closes {when}.", when=countdown(view.deadline))
    return screen(
        lines(f"## {title(view, _)}", game.pitch(_)),
        Divider(),
        lines(_seats(view, context), stop_votes(view, context)),
        lines(house_rules.described(view.terms.game, view.terms.options, _), theme_text(view, _)),
        lines(_length(view, _), small(clock), small(pace), small(stakes), small(closes)),
        _length_menu(view, _),
        theme_menu(view, _),
        changed_terms(view, context),
        row(
            _join_button(view, is_full and not has_computer, _),
            Button(_("Leave"), routes.LEAVE(view.id), RED),
            Button(_("Start"), routes.START(view.id), GREEN),
        ),
        row(
            Button(_("Add computer"), routes.ADD_COMPUTER(view.id), disabled=is_full),
            Button(_("Remove computer"), routes.REMOVE_COMPUTER(view.id)) if has_computer else None,
        ),
        row(
            Button(_("House rules"), routes.HOUSE_RULES(view.id)),
            _stakes_button(view, _) if policy.can_be_rated else None,
            more_themes_button(view, _),
        ),
        row(rules_button(view, _), None if view.terms.theme else birthdays_button(view, _)),
        accent=game.accent,
    )


def rules_button(view: TableView, _: Language) -> Button:
    game = view.terms.game
    return Button(_("Rules"), TABLE_RULES(game, house_rules.to_code(game, view.terms.options)))


def birthdays_button(view: TableView, _: Language) -> Button | None:
    if not GAMES[view.terms.game].birthdays_needed:
        return None
    return Button(_("My birthdays"), routes.MY_BIRTHDAYS(view.id))


def _seats(view: TableView, context: RenderContext) -> str:
    _, rules = context.language, GAMES[view.terms.game]
    shown = []
    for seat, player in enumerate(view.players):
        role = _("host") if player.user_id == view.host else None
        note = _(LEVELS[view.terms.level]) if player.user_id is None else role
        shown.append(f"{SEAT_MARKS[seat]} {context.names[seat]}" + (f" · {note}" if note else ""))
    seated, most = len(view.players), rules.seats[-1]
    if seated in rules.seats:
        hint = _(
            "{seated} of {most} seats taken. The host presses Start.", seated=seated, most=most
        )
    else:
        hint = _.plural(
            "Wait for friends, or press Start to play with {n} more computer.",
            "Wait for friends, or press Start to play with {n} more computers.",
            rules.usual_seats - seated,
        )
    idle = None
    if sum(bool(player.user_id) for player in view.players) > 1:
        idle = _("If the host is idle for two minutes, any player can start.")
        if view.terms.clock is Clock.SLOW:
            idle = _("If the host is idle for 12 hours, any player can start.")
    return lines(*shown, small(hint), small(idle))


def _join_button(view: TableView, has_no_room: bool, _: Language) -> Button:
    """Join also accepts changed terms, because a phone has no room for another button."""
    custom_id = routes.JOIN(view.id, offer_code(view.terms.game, view.offer))
    if any(player.agreed_to for player in view.players):
        return Button(_("Accept") if has_no_room else _("Join / Accept"), custom_id, GREEN)
    return Button(_("Join"), custom_id, GREEN, disabled=has_no_room)


def _stakes_button(view: TableView, _: Language) -> Button:
    if view.terms.rated:
        return Button(_("Make it casual"), routes.SET_RATED(view.id, 0))
    label = _("Make it rated") if view.terms.is_standard else _("Reset to rated")
    return Button(label, routes.SET_RATED(view.id, 1))


def _length(view: TableView, _: Language) -> str:
    options = view.terms.game_options
    label = GAME_UIS[view.terms.game].length(options, _).label
    return lines(f"**{label}**", small(_time(view, options, _)))


def _time(view: TableView, options: object, _: Language) -> str:
    length = GAME_UIS[view.terms.game].length(options, _)
    if view.terms.clock is Clock.SLOW:
        return _("About {turns} turns", turns=length.turns)
    return _("About {turns} turns, {minutes} min", turns=length.turns, minutes=length.minutes)


def _length_menu(view: TableView, _: Language) -> Menu:
    game, rules = GAME_UIS[view.terms.game], GAMES[view.terms.game]
    choices = []
    for value in rules.options[rules.length_option].allowed:
        options = rules.read_options({**view.terms.options, rules.length_option: value})
        choices.append(Choice(game.length(options, _).label, str(value), _time(view, options, _)))
    return Menu(routes.SET_LENGTH(view.id), _("Change the length (host)"), tuple(choices))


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
    # No theme is marked as chosen, so that the menu keeps showing its placeholder.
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
