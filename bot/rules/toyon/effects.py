"""What the 1, 2, 9 and 13 do as the turn moves on."""

from bot.rules.contract import Step
from bot.rules.frozen import replace
from bot.rules.seats import others
from bot.rules.toyon.cards import DRAW_TWO, OPEN, REVERSE, SKIP
from bot.rules.toyon.events import Opened, Reversed, Skipped
from bot.rules.toyon.state import Latest, Phase, State


def next_turn(state: State) -> Step[State]:
    """The position once the latest move has had its effect."""
    rank = state.top.rank if state.latest is Latest.PLAY else None
    turn = state.turn if state.latest is Latest.DEAL else state.after(state.turn)
    after = replace(state, phase=Phase.TURN, asking=(), turn=turn)
    if rank == SKIP or (rank == REVERSE and state.seats == 2):
        return Step(replace(after, turn=state.after(turn)), (Skipped(turn),))
    if rank == REVERSE:
        before = (state.turn - state.direction) % state.seats
        return Step(replace(after, direction=-state.direction, turn=before), (Reversed(),))
    if rank == DRAW_TWO:
        return Step(replace(after, penalty=state.penalty + 2))
    if rank == OPEN:
        aimed_at = (
            others(state.turn, state.seats, state.direction) if state.options.open_all else (turn,)
        )
        opened = [seat for seat in aimed_at if seat not in state.open_seats]
        after = replace(after, open_seats=(*state.open_seats, *opened))
        return Step(after, tuple(map(Opened, opened)))
    return Step(after)
