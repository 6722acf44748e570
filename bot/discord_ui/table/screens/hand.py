"""A player's private hand, during a round and between rounds.

On a phone the hand pushes the board off the screen, and a solo table has no board, so the hand
repeats what the board says. Discord keeps the bottom of a channel in view. So what a move depends
on is large and directly above the cards, and the rest is small and comes before it.
"""

from collections.abc import Sequence
from functools import partial

from bot.discord_ui.games.game_ui import Hand
from bot.discord_ui.games.hand_buttons import OFFERS_A_ROW, HandButtons
from bot.discord_ui.games.hand_clicks import Selection
from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.games.render_context import SEAT_MARKS, RenderContext
from bot.discord_ui.kit.screen import (
    GREEN,
    Button,
    Row,
    Screen,
    row,
    screen,
)
from bot.discord_ui.kit.text import lines, signed, small
from bot.discord_ui.table import routes
from bot.discord_ui.table.screens import players
from bot.discord_ui.table.screens.buttons import (
    is_voting,
    more_button,
    not_yet_button,
    own_seat_buttons,
    refresh_button,
)
from bot.discord_ui.table.screens.kinds import wording
from bot.locales import Language
from bot.tables.table import Status
from bot.tables.terms import Clock
from bot.tables.view import TableView

FEWEST_MOVES = 3


def hand(
    view: TableView, selection: Selection, context: RenderContext, notes: Sequence[str] = ()
) -> Screen:
    if view.round_is_over or view.status is Status.CLOSED:
        return between_rounds(view, context, notes)
    moves = max(FEWEST_MOVES, len(view.players), view.unseen)
    return players.with_moves(partial(_in_play, view, selection, notes), moves, context)


def _in_play(
    view: TableView, selection: Selection, notes: Sequence[str], moves: int, context: RenderContext
) -> Screen:
    _, game = context.language, GAME_UIS[view.terms.game]
    assert view.seat is not None
    shown = game.hand(view.game, selection.picks, players.names(view, _), context)
    is_stopped = view.is_held or view.status is Status.STOPPING
    may_act = not (view.players[view.seat].away or is_stopped)
    question = (view.id, view.question_id)
    own = HandButtons(shown, selection.picks, selection.page, partial(routes.MOVE, *question))
    buttons = [
        *own.cards(partial(routes.CARD, *question), enabled=may_act),
        own.pager(partial(routes.TURN_PAGE, *question, 0)),
        *_controls(view, own.offers(selection.suggested) if may_act else [], may_act, _),
    ]
    table = lines(
        *map(small, (*_heading(view, _), *players.seats(view, context))),
        players.reversal(view, _),
        _absences(view, context),
        players.latest_moves(view, context, moves, "> -#"),
    )
    turn = lines(
        shown.prospects,
        shown.lead and f"## {shown.lead}",
        _status(view, shown, context),
        _ending_notes(view, context),
        _reason(view, selection, context),
        *notes,
    )
    return screen(f"{table}\n\n{turn}", *buttons, framed=False)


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


def _absences(view: TableView, context: RenderContext) -> str | None:
    """What 🤖 means. A player whose own seat has that mark is told so by their status."""
    assert view.seat is not None
    is_told = view.players[view.seat].away and view.status is Status.PLAYING
    return None if is_told else players.absences(view, context)


def _ending_notes(view: TableView, context: RenderContext) -> str:
    assert view.seat is not None
    _, me = context.language, view.players[view.seat]
    can_answer = is_voting(view) and view.has_a_say and not (me.away or me.wants_to_stop)
    hint = small(_("To agree, press **More**.")) if can_answer else None
    return lines(players.ending_notes(view, context), hint)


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
        prompt, clock = f"👉 **{shown.prompt}**".replace("\n", " "), players.time_left(view, _)
        return lines(prompt, clock if view.is_claim else small(clock))
    if view.is_solo:
        return f"👉 **{shown.prompt}**"
    late = _(
        "⏱️ Time ran out, so the computer moved for you. Miss your next turn and it takes your seat."
    )
    return lines(waiting, shown.prompt and f"✨ **{shown.prompt}**", late * me.ran_out_of_time)


def _controls(
    view: TableView, offers: list[Button], may_act: bool, _: Language
) -> list[Row | None]:
    """Two rows, of which the second always ends with More."""
    # Only a click changes a solo table, so it has nothing to refresh.
    always = [None if view.is_solo else refresh_button(view, _), more_button(view, _)]
    if view.is_solo and not view.is_asked:
        offers = [*offers, not_yet_button(view, _)]
    resume = own_seat_buttons(view, _)
    if len(offers) > OFFERS_A_ROW:  # an 8's six calls leave no room for Suggest
        return [row(*offers[:OFFERS_A_ROW]), row(*offers[OFFERS_A_ROW:], *resume, *always)]
    asked = may_act and view.is_asked
    suggest = Button(_("Suggest"), routes.SUGGEST(view.id, view.question_id), disabled=not asked)
    return [row(*offers, *resume), row(suggest if has_suggest(view) else None, *always)]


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
            _ending_notes(view, context),
            *notes,
        ),
        row(onward if asks else None, *own_seat_buttons(view, _)),
        row(refresh_button(view, _), more_button(view, _)),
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
