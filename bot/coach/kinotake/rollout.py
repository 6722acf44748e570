"""Playing a guessed Kinotake round out, with everyone moving as normal would."""

from collections.abc import Callable, Sequence

from bot.computer.kinotake import normal
from bot.computer.kinotake.rollout import quick_turn
from bot.rules.kinotake.actions import Action
from bot.rules.kinotake.game import KINOTAKE
from bot.rules.kinotake.state import Phase, State
from bot.rules.kinotake.turn import take_legal_turn


def play_out(world: State, seat: int, action: Action) -> list[State]:
    return _played_out(world, seat, action, _as_normal)


def play_out_quickly(world: State, seat: int, action: Action) -> list[State]:
    """Nobody plays a set here, which can flatter a set played now. So it gives no verdict."""
    return _played_out(world, seat, action, _quickly)


def _played_out(
    world: State, seat: int, action: Action, move: Callable[[State], State]
) -> list[State]:
    states = [world, KINOTAKE.apply(world, seat, action).state]
    while not states[-1].ending:
        states.append(move(states[-1]))
    return states


def _as_normal(state: State) -> State:
    return KINOTAKE.apply(state, state.turn, normal.choose(KINOTAKE.view(state, state.turn))).state


def _quickly(state: State) -> State:
    is_turn = state.phase is Phase.HOLY_WAR
    return take_legal_turn(state, quick_turn(state)).state if is_turn else _as_normal(state)


def points(states: Sequence[State], seat: int) -> float:
    """The seat's own score. What it gains, the other two lose."""
    return states[-1].totals[seat] - states[0].totals[seat]
