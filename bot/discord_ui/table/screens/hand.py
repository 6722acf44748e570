"""A player's private hand, during a round and between rounds.

On a phone the hand pushes the board off the screen, so the hand repeats what the board says.
"""

from collections.abc import Sequence
from functools import partial

from bot.discord_ui.games.game_ui import Hand
from bot.discord_ui.games.hand_buttons import OFFERS_A_ROW, HandButtons
from bot.discord_ui.games.hand_clicks import Selection
from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.games.render_context import SEAT_MARKS, RenderContext
from bot.discord_ui.kit.screen import (
    BUTTONS_A_ROW,
    GREEN,
    MOST_COMPONENTS,
    Button,
    Row,
    Screen,
    row,
    screen,
)
from bot.discord_ui.kit.text import lines, signed, small
from bot.discord_ui.table import routes
from bot.discord_ui.table.screens import players
from bot.discord_ui.table.screens.buttons import own_seat_buttons, refresh_button
from bot.discord_ui.table.screens.kinds import wording
from bot.discord_ui.table.screens.lobby import birthdays_button, rules_button
from bot.locales import Language
from bot.tables.table import Status
from bot.tables.terms import Clock
from bot.tables.view import TableView

MOVES_SHOWN = 4


def hand(
    view: TableView, selection: Selection, context: RenderContext, notes: Sequence[str] = ()
) -> Screen:
    _, game = context.language, GAME_UIS[view.terms.game]
    if view.round_is_over or view.status is Status.CLOSED:
        return between_rounds(view, context, notes)
    assert view.seat is not None
    shown = game.hand(view.game, selection.picks, players.names(view, _), context)
    is_stopped = view.is_held or view.status is Status.STOPPING
    may_act = not (view.players[view.seat].away or is_stopped)
    question = (view.id, view.question_id)
    own = HandButtons(shown, selection.picks, selection.page, partial(routes.MOVE, *question))
    pictures = own.pictures
    buttons = [
        *own.cards(partial(routes.CARD, *question), enabled=may_act),
        own.pager(partial(routes.TURN_PAGE, *question, 0)),
        *_controls(view, own.offers(selection.suggested) if may_act else [], may_act, _),
    ]
    buttons = _with_extras(view, buttons, _)
    above = lines(*map(small, _heading(view, _)), players.seats(view, context))
    # The lines that matter most to a move go nearest to the cards.
    position = lines(shown.prospects, game.position(view.game, context))
    below = lines(
        _status(view, shown, context),
        players.ending_notes(view, context),
        _reason(view, selection, context),
        *notes,
    )

    def draw(moves: int) -> Screen:
        history = lines(above, players.latest_moves(view, context, moves))
        # If not even one move fits, drop the card pictures too. The buttons still name the cards.
        art = _("Your cards {cards}", cards=pictures) if pictures and moves else None
        return screen(f"{history}\n\n{lines(position, art, below)}", *buttons, framed=False)

    return players.with_moves(draw, max(MOVES_SHOWN, view.unseen))


def has_suggest(view: TableView) -> bool:
    return view.terms.has_suggest or GAME_UIS[view.terms.game].needs_suggest(view.game)


def _heading(view: TableView, _: Language) -> list[str | None]:
    words = wording(view)
    return [
        " · ".join(filter(None, (players.title(view, _), words.label(view, _)))),
        _last_round(view, _),
    ]


def _last_round(view: TableView, _: Language) -> str | None:
    """The last round's scores, on the slow clock only, where few players see a round end."""
    if view.terms.clock is not Clock.SLOW or not view.points:
        return None
    scores = (f"{SEAT_MARKS[seat]} {signed(won)}" for seat, won in enumerate(view.points[-1]))
    return _("Last round: {scores}", scores=" ".join(scores))


def _reason(view: TableView, selection: Selection, context: RenderContext) -> str | None:
    if selection.suggested is None or not view.is_asked:
        return None
    game = GAME_UIS[view.terms.game]
    action = game.action(view.game, selection.picks, selection.suggested)
    return f"💡 {game.reason(view.game, action, context)}"


def _status(view: TableView, shown: Hand, context: RenderContext) -> str:
    _ = context.language
    assert view.seat is not None
    me, waiting = view.players[view.seat], players.waiting(view, context)
    if view.status is not Status.PLAYING:
        return waiting
    if me.kicked:
        return lines(waiting, _("🤖 A moderator has given your seat to the computer."))
    if me.away:
        return lines(waiting, _("🤖 The computer is playing your seat."))
    if view.is_asked:
        return lines(f"👉 **{shown.prompt}**".replace("\n", " "), players.time_left(view, _))
    if view.is_solo:
        return f"👉 **{shown.prompt}**"
    late = _(
        "⏱️ Time ran out, so the computer moved for you. Miss your next turn and it takes your seat."
    )
    return lines(waiting, shown.prompt and f"✨ **{shown.prompt}**", late * me.ran_out_of_time)


def _controls(
    view: TableView, offers: list[Button], may_act: bool, _: Language
) -> list[Row | None]:
    # Only a click changes a solo table, so it has nothing to refresh.
    refresh = None if view.is_solo else refresh_button(view, _)
    if view.is_solo and not view.is_asked:
        offers = [*offers, Button(_("Go on"), routes.GO_ON(view.id, view.question_id))]
    if len(offers) > OFFERS_A_ROW:
        # Beside 25 cards, two rows of offers leave room for one more component.
        return [row(*offers[:OFFERS_A_ROW]), row(*offers[OFFERS_A_ROW:], refresh)]
    asked = may_act and view.is_asked
    suggest = Button(_("Suggest"), routes.SUGGEST(view.id, view.question_id), disabled=not asked)
    return [
        row(*offers, *own_seat_buttons(view, _)),
        row(suggest if has_suggest(view) else None, refresh),
    ]


def _with_extras(view: TableView, others: list[Row | None], _: Language) -> list[Row | None]:
    """Add the optional buttons that are not yet shown to the last row, as far as there is room."""
    *above, last = filter(None, others)
    room = MOST_COMPONENTS - 1 - sum(1 + len(one.buttons) for one in (*above, last))
    room = min(room, BUTTONS_A_ROW - len(last.buttons))
    extras = [*own_seat_buttons(view, _), birthdays_button(view, _), rules_button(view, _)]
    placed = {button for one in (*above, last) for button in one.buttons}
    missing = [button for button in extras if button and button not in placed]
    return [*above, row(*last.buttons, *missing[:room])]


def between_rounds(view: TableView, context: RenderContext, notes: Sequence[str]) -> Screen:
    _ = context.language
    if view.status is Status.CLOSED:
        return screen(_("The match is over."), framed=False)
    asks = view.status is Status.PLAYING and view.awaits_viewer
    onward = Button(_("Next round"), routes.NEXT_ROUND(view.id, len(view.points)), GREEN)
    return screen(
        lines(
            small(players.title(view, _)),
            GAME_UIS[view.terms.game].result(view.game, context, False),
            players.waiting(view, context) or small(_next_deal(view, context)),
            players.ending_notes(view, context),
            *notes,
        ),
        row(onward if asks else None, *own_seat_buttons(view, _)),
        row(refresh_button(view, _), rules_button(view, _)),
        framed=False,
    )


def _next_deal(view: TableView, context: RenderContext) -> str | None:
    _, people = context.language, [(n, p) for n, p in enumerate(view.players) if p.user_id]
    unready = [context.names[seat] for seat, p in people if not (p.is_ready or p.away)]
    if len(people) == 1 or not unready:
        return None
    return _(
        "The deal comes in a moment, or as soon as these are ready: {names}",
        names=_(", ").join(unready),
    )
