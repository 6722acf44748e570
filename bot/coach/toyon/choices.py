"""Rebuilding a seat's Toyon moves, and its view before each, from the logged events.

The rules cannot replay the match, because that needs the seed and every seat's birthdays, which are
deleted when the table closes. Being asked about a claim and passing leave no event, so each
question is worked out from the seat's own cards and birthdays. Between moves, `state` is the
position after the latest play or draw but before its effect, which is when the rules ask about
claims.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from bot.coach.game_coach import LoggedMove, MatchLog
from bot.rules.contract import Event
from bot.rules.frozen import replace
from bot.rules.seats import with_seat, without
from bot.rules.toyon import events
from bot.rules.toyon.actions import Action, Claim, Draw, Keep, Pass, Play
from bot.rules.toyon.cards import Card
from bot.rules.toyon.claims import MOVE_LIMIT, is_complete, win
from bot.rules.toyon.effects import next_turn
from bot.rules.toyon.game import TOYON
from bot.rules.toyon.state import Latest, Match, Phase, State, WinKind
from bot.rules.toyon.view import View

_TURNS = events.Played | events.Drew | events.Reshuffled


def choices(log: MatchLog) -> Iterator[tuple[int, View, Action]]:
    seat, zeros = log.seat, (0,) * log.seats
    match = Match("", with_seat(((),) * log.seats, seat, log.birthdays), zeros, zeros)
    state = State(TOYON.read_options(log.options), match, (), (), (), 0, ())
    for index, move in enumerate(log.moves):
        first = move.events[0] if move.events else None
        if isinstance(first, _TURNS):
            state = _on_turn(state)
            if move.seat == seat:
                yield index, TOYON.view(state, seat), _turn_taken(first)
        elif move.seat == seat and not _is_early(move, log.moves[index + 1 :]):
            asked = _asked(state, seat)
            claims = isinstance(first, events.Claimed) and first.win.seat == seat
            view = TOYON.view(asked, seat)
            yield index, view, Claim() if claims else Keep() if view.drawn else Pass()
            state = _answered(state, asked, seat)
        elif move.seat == state.turn:
            state = replace(state, drawn=None)
        if _declares_unasked(state, move.seat, first):
            state = _on_turn(state)
        for event in move.events:
            state = _after(state, event, seat)
        if move.by_time_out:  # a time-out draws and keeps in one move
            state = replace(state, drawn=None)


def _on_turn(state: State) -> State:
    return state if state.drawn else next_turn(state).state


def _turn_taken(first: Event) -> Action:
    return Play(first.card, first.call) if isinstance(first, events.Played) else Draw()


def _declares_unasked(state: State, mover: int | None, first: Event | None) -> bool:
    """Whether this is an Agari made before its last call, and so after the latest card's effect."""
    if not isinstance(first, events.Claimed) or first.win.kind is not WinKind.AGARI:
        return False
    return first.win.seat == mover and not _is_due(state, first.win.seat)


def _is_early(move: LoggedMove, later: Sequence[LoggedMove]) -> bool:
    """Whether the move was a declaration made while another seat was being asked.

    Such a move has no events, just like a pass. Only the claim announced later tells them apart.
    """
    answers = takewhile(lambda one: one.seat is not None and not _is_turn(one), later)
    return not move.events and any(
        isinstance(event, events.Claimed)
        and event.win.seat == move.seat
        and (answer.seat != move.seat or event.win.kind is WinKind.DIRECT)
        for answer in answers
        for event in answer.events
    )


def _is_turn(move: LoggedMove) -> bool:
    return any(isinstance(event, _TURNS) for event in move.events)


def _asked(state: State, seat: int) -> State:
    """The state in which the seat claimed, passed or kept a card."""
    if state.wins:
        return replace(state, phase=Phase.KAESHI, asking=(seat,))
    if state.phase is Phase.DIRECT or state.drawn:
        return state
    if _is_due(state, seat):
        return replace(state, phase=Phase.LAST_CALL, asking=(seat,))
    return _on_turn(state)


def _is_due(state: State, seat: int) -> bool:
    """Whether this seat would get its last call now, if it held an Agari."""
    ahead = next_turn(state).state
    return seat in (ahead.turn, ahead.after(ahead.turn)) or state.moves >= MOVE_LIMIT


def _answered(state: State, asked: State, seat: int) -> State:
    holds = state.holders[seat] and asked.phase is not Phase.LAST_CALL
    holders = with_seat(state.holders, seat, holds)
    return replace(state, phase=Phase.TURN, asking=(), drawn=None, holders=holders)


def _after(state: State, event: Event, seat: int) -> State:
    match event:
        case events.RoundBegan(number, starter, top):
            shown = (*state.match.revealed, *((one.seat, one.birthday) for one in state.wins))
            match = replace(state.match, round=number, revealed=tuple(dict.fromkeys(shown)))
            return State(state.options, match, (), (), (top,), starter, ())
        case events.Dealt(hands, stock):
            holders = tuple(map(is_complete, hands, state.match.birthdays))
            return replace(state, hands=hands, stock=stock, holders=holders)
        case events.Played(mover, card, call):
            state = _moved(state, without(state.hands[mover], (card,)), Latest.PLAY, None)
            state = replace(state, pile=(*state.pile, card), call=call)
            is_fed = mover != seat and win(state, seat, WinKind.DIRECT)
            return replace(state, phase=Phase.DIRECT, asking=(seat,)) if is_fed else state
        case events.Reshuffled():
            return replace(state, stock=state.stock + state.pile[:-1], pile=state.pile[-1:])
        case events.Received(mover, cards):
            may_play = state.options.play_drawn and not state.penalty
            drawn = cards[0] if may_play and cards and state.moves + 1 < MOVE_LIMIT else None
            state = _moved(state, tuple(sorted(state.hands[mover] + cards)), Latest.DRAW, drawn)
            return replace(state, stock=without(state.stock, cards), penalty=0)
        case events.Claimed(claimed):
            return replace(state, wins=(*state.wins, claimed), drawn=None)
        case events.Scored(given, taken):
            given, taken = _added(state.match.given, given), _added(state.match.taken, taken)
            return replace(state, match=replace(state.match, given=given, taken=taken))
    return state


def _moved(state: State, hand: tuple[Card, ...], latest: Latest, drawn: Card | None) -> State:
    holds = is_complete(hand, state.match.birthdays[state.turn])
    return replace(
        state,
        hands=with_seat(state.hands, state.turn, hand),
        holders=with_seat(state.holders, state.turn, holds),
        latest=latest,
        drawn=drawn,
        moves=state.moves + 1,
    )


def _added(totals: Sequence[int], points: Sequence[int]) -> tuple[int, ...]:
    return tuple(map(sum, zip(totals, points, strict=True)))
