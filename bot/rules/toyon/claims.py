"""Agari, Direct and Kaeshi: which hands make them, and the order in which players are asked.

The rules ask one player at a time, so nobody loses a win to latency. After a play come the
Directs, then the last calls, and once someone declares, the Kaeshi. The card's effect is worked
out before the last calls, but the table sees it only after them. Otherwise the table could tell a
last call from a Direct, and so work out who is being asked.
"""

from collections.abc import Sequence

from bot.rules.contract import Birthday, Step
from bot.rules.frozen import replace
from bot.rules.seats import others, with_seat
from bot.rules.toyon.cards import Card
from bot.rules.toyon.effects import next_turn
from bot.rules.toyon.events import Claimed
from bot.rules.toyon.refusals import NothingToClaim
from bot.rules.toyon.scoring import end_round
from bot.rules.toyon.spelling import complete, might_spell
from bot.rules.toyon.state import Phase, State, Win, WinKind

MOVE_LIMIT = 300


def is_complete(hand: Sequence[Card], birthdays: Sequence[Birthday]) -> bool:
    return might_spell(hand) and complete([card.rank for card in hand], birthdays) is not None


def win(state: State, seat: int, kind: WinKind) -> Win | None:
    """The win that this seat's cards would make, whether or not it may be claimed now."""
    cards, fed = state.hands[seat], None
    if kind is WinKind.DIRECT:
        cards, fed = (*cards, state.top), state.top.rank
    found = complete([card.rank for card in cards], state.match.birthdays[seat], using=fed)
    return Win(seat, kind, *found, cards) if found else None


def offer(state: State, seat: int) -> Win | None:
    """The win that this seat could claim now, whether or not it is being asked."""
    if not (state.asking or state.holders[seat]):
        return None
    if state.phase is Phase.DIRECT and seat == state.asking[0]:
        return win(state, seat, WinKind.DIRECT)
    if state.phase is Phase.SCORED or seat in state.early:
        return None
    if state.phase is Phase.KAESHI:
        return win(state, seat, WinKind.KAESHI) if seat in state.asking else None
    return win(state, seat, WinKind.AGARI) if state.holders[seat] else None


def claim(state: State, seat: int) -> Step[State]:
    claimed = offer(state, seat)
    if claimed is None:
        raise NothingToClaim
    if state.asking and seat != state.asking[0]:
        return Step(replace(state, early=(*state.early, seat)))
    return _announce(state, claimed)


def decline(state: State) -> Step[State]:
    seat, rest = state.asking[0], state.asking[1:]
    if state.phase is Phase.KAESHI:
        return _returns(replace(state, asking=rest))
    if state.phase is Phase.DIRECT and rest:
        return Step(replace(state, asking=rest))
    if state.phase is Phase.LAST_CALL:
        state = replace(state, holders=with_seat(state.holders, seat, False))
    return last_calls(state)


def directs(state: State) -> Step[State]:
    """Ask each player who could Direct the card just played."""
    fed = state.pile[-1:]
    asking = tuple(
        seat
        for seat in others(state.turn, state.seats, state.direction)
        if might_spell(state.hands[seat] + fed) and win(state, seat, WinKind.DIRECT)
    )
    if asking:
        return Step(replace(state, phase=Phase.DIRECT, asking=asking))
    return last_calls(state)


def last_calls(state: State) -> Step[State]:
    """Give a last call to each Agari holder who can wait no longer, or else resume play.

    That means the player about to take a turn and the next one, or everyone at the move limit.
    """
    resumed, stalled = next_turn(state), state.moves >= MOVE_LIMIT
    if not (stalled or any(state.holders)):
        return resumed
    ahead = resumed.state
    behind = others(ahead.turn, ahead.seats, ahead.direction)
    due = [ahead.turn, *(behind if stalled else behind[:1])]
    asking = tuple(seat for seat in due if state.holders[seat] and seat not in state.early)
    if asking:
        return Step(replace(state, phase=Phase.LAST_CALL, asking=asking))
    if state.early:
        return _announce(state, _held(state, state.early[0], WinKind.AGARI))
    return end_round(state) if stalled else resumed


def _announce(state: State, claimed: Win) -> Step[State]:
    if state.wins:
        asking = state.asking[1:]
    else:
        # A declaration at a last call comes after the card's effect, which may be a reversal.
        effect_applies = claimed.kind is WinKind.AGARI and state.phase is not Phase.TURN
        direction = next_turn(state).state.direction if effect_applies else state.direction
        in_order = others(claimed.seat, state.seats, direction)
        asking = tuple(seat for seat in in_order if win(state, seat, WinKind.KAESHI))
    wins = (*state.wins, claimed)
    announced = replace(state, phase=Phase.KAESHI, asking=asking, wins=wins, drawn=None)
    after, events = _returns(announced)
    return Step(after, (Claimed(claimed), *events))


def _returns(state: State) -> Step[State]:
    """Ask the next player who could make a Kaeshi. If there is none, score the round."""
    if not state.asking:
        return end_round(state)
    if state.asking[0] in state.early:
        return _announce(state, _held(state, state.asking[0], WinKind.KAESHI))
    return Step(state)


def _held(state: State, seat: int, kind: WinKind) -> Win:
    held = win(state, seat, kind)
    assert held, "no hand changes between an early declaration and its announcement"
    return held
