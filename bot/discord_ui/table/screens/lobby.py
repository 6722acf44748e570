"""The lobby: who is playing, on what terms, and for how long."""

from bot.discord_ui.games import house_rules
from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.games.render_context import SEAT_MARKS, RenderContext
from bot.discord_ui.games.terms import CLOCKS, LEVELS, PACES
from bot.discord_ui.kit.screen import GREEN, RED, Button, Divider, Screen, row, screen
from bot.discord_ui.kit.text import countdown, lines, small
from bot.discord_ui.routes import TABLE_RULES
from bot.discord_ui.table import routes
from bot.discord_ui.table.screens.changed_terms import changed_terms, offer_code
from bot.discord_ui.table.screens.kinds import wording
from bot.discord_ui.table.screens.players import stop_votes, title
from bot.discord_ui.themes import theme_title
from bot.locales import Language
from bot.rules import GAMES
from bot.tables.terms import Clock
from bot.tables.view import TableView

SLOW_TURN_HOURS = 2
"""A guess at a person's average turn on the slow clock. The lobby states it with the estimate."""


def lobby(view: TableView, context: RenderContext) -> Screen:
    _, terms, game = context.language, view.terms, GAME_UIS[view.terms.game]
    assert view.deadline
    clock = _("Clock: {clock}", clock=_(CLOCKS[terms.clock])) if terms.policy.has_clock else None
    pace = _("Pace: {pace}", pace=_(PACES[terms.pace])) if terms.pace else None
    closes = _("Closes {when} if idle.", when=countdown(view.deadline))
    if terms.clock is Clock.SLOW:
        closes = _("The lobby closes {when}.", when=countdown(view.deadline))
    # A long list of players takes the pitch's place, so that the title stays on a phone's screen.
    has_room = len(view.players) <= GAMES[terms.game].usual_seats
    return screen(
        lines(f"### {title(view, _)}", small(game.pitch(_)) if has_room else None),
        lines(_seats(view, context), stop_votes(view, context)),
        Divider(),
        lines(
            length_text(view, _),
            theme_title(terms.theme, _) if terms.theme else None,
            small(house_rules.named(terms.game, terms.options, _)),
            small(clock),
            small(pace),
            small(wording(view).lobby_stakes(view, _)),
            small(closes),
        ),
        changed_terms(view, context),
        row(
            _join_button(view, _),
            Button(_("Leave"), routes.LEAVE(view.id), RED),
            Button(_("Start"), routes.START(view.id), GREEN),
        ),
        row(Button(_("Options"), routes.OPTIONS(view.id)), rules_button(view, _)),
        accent=game.accent,
    )


def rules_button(view: TableView, _: Language) -> Button:
    game = view.terms.game
    return Button(_("Rules"), TABLE_RULES(game, house_rules.to_code(game, view.terms.options)))


def birthdays_button(view: TableView, _: Language) -> Button | None:
    if not GAMES[view.terms.game].birthdays_needed:
        return None
    return Button(_("My birthdays"), routes.MY_BIRTHDAYS(view.id))


def length_text(view: TableView, _: Language) -> str:
    options = view.terms.game_options
    label = GAME_UIS[view.terms.game].length(options, _).label
    return lines(f"**{label}**", small(expected_time(view, options, _)))


def expected_time(view: TableView, options: object, _: Language) -> str:
    length, rules = GAME_UIS[view.terms.game].length(options, _), GAMES[view.terms.game]
    if view.terms.clock is not Clock.SLOW:
        return _("About {turns} turns, {minutes} min", turns=length.turns, minutes=length.minutes)
    # Computers take no time. Seats that have yet to be filled are counted as people's.
    seats = len(view.players) if len(view.players) in rules.seats else rules.usual_seats
    peoples_turns = length.turns * (seats - view.offer.computers) / seats
    return _.plural(
        "About {n} day, at {hours} hours a turn",
        "About {n} days, at {hours} hours a turn",
        max(1, round(peoples_turns * SLOW_TURN_HOURS / 24)),
        hours=SLOW_TURN_HOURS,
    )


def _seats(view: TableView, context: RenderContext) -> str:
    _, rules = context.language, GAMES[view.terms.game]
    shown = []
    for seat, player in enumerate(view.players):
        role = _("host") if player.user_id == view.host else None
        note = _(LEVELS[view.terms.level]) if player.user_id is None else role
        shown.append(f"{SEAT_MARKS[seat]} {context.names[seat]}" + (f" · {note}" if note else ""))
    seated, most = len(view.players), rules.seats[-1]
    if seated in rules.seats:
        hint = _("{seated} of {most} seats. The host presses Start.", seated=seated, most=most)
    else:
        hint = _.plural(
            "Wait for friends, or press Start to play with {n} more computer.",
            "Wait for friends, or press Start to play with {n} more computers.",
            rules.usual_seats - seated,
        )
    is_short = seated - view.offer.computers < rules.usual_seats
    call = _("📣 The host can call players from Options") if is_short and view.can_call else None
    return lines(*shown, small(hint), small(call))


def _join_button(view: TableView, _: Language) -> Button:
    """Join also accepts changed terms, because a phone has no room for another button."""
    custom_id = routes.JOIN(view.id, offer_code(view.terms.game, view.offer))
    has_no_room = len(view.players) - view.offer.computers == GAMES[view.terms.game].seats[-1]
    if any(player.agreed_to for player in view.players):
        return Button(_("Accept") if has_no_room else _("Join / Accept"), custom_id, GREEN)
    return Button(_("Join"), custom_id, GREEN, disabled=has_no_room)
