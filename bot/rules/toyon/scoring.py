"""Points given and taken, and the end of the match."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.contract import Birthday, RoundScore, Step
from bot.rules.frozen import replace
from bot.rules.seats import others
from bot.rules.toyon.events import Scored
from bot.rules.toyon.state import Options, Phase, State, Win, WinKind

DECLARED_VALUE = {WinKind.AGARI: 1, WinKind.DIRECT: 2}
STALEMATES_TO_END = 3


class Payout(NamedTuple):
    win: Win
    points: int
    to: tuple[int, ...]


def kaeshi_value(declared: WinKind) -> int:
    return (DECLARED_VALUE[declared] + 1) * 2


def agari_total(options: Options, seats: int) -> int:
    """What an Agari adds to its owner's total given."""
    return DECLARED_VALUE[WinKind.AGARI] * (seats - 1 if options.agari_each else 1)


def payouts(state: State) -> list[Payout]:
    """The wins that score. A declaration that is returned by a Kaeshi scores nothing."""
    if not state.wins:
        return []
    declared, *returns = state.wins
    if returns:
        return [Payout(win, kaeshi_value(declared.kind), (declared.seat,)) for win in returns]
    to = (state.turn,) if declared.kind is WinKind.DIRECT else others(declared.seat, state.seats)
    return [Payout(declared, DECLARED_VALUE[declared.kind], to)]


def _given_and_taken(state: State) -> Scored:
    given, taken = [0] * state.seats, [0] * state.seats
    for payout in payouts(state):
        is_agari = payout.win.kind is WinKind.AGARI
        given[payout.win.seat] += (
            agari_total(state.options, state.seats) if is_agari else payout.points
        )
        for seat in payout.to:
            taken[seat] += payout.points
    return Scored(tuple(given), tuple(taken))


def end_round(state: State) -> Step[State]:
    scored, match = _given_and_taken(state), state.match
    match = replace(
        match,
        given=_added(match.given, scored.given),
        taken=_added(match.taken, scored.taken),
        stalemates=0 if state.wins else match.stalemates + 1,
    )
    return Step(replace(state, match=match, phase=Phase.SCORED, asking=(), early=()), (scored,))


def _added(totals: Sequence[int], points: Sequence[int]) -> tuple[int, ...]:
    return tuple(total + more for total, more in zip(totals, points, strict=True))


def is_over(state: State) -> bool:
    match = state.match
    reached = max(match.given) >= state.options.target or match.stalemates >= STALEMATES_TO_END
    return state.phase is Phase.SCORED and reached


def score(state: State) -> RoundScore | None:
    if state.phase is not Phase.SCORED:
        return None
    tallies: list[Counter[str]] = [Counter() for _ in range(state.seats)]
    won_with: list[Birthday | None] = [None] * state.seats
    for win, points, to in payouts(state):
        won_with[win.seat] = win.birthday
        tallies[win.seat][f"{win.kind}_given"] += 1
        for seat in to:
            tallies[seat].update({f"{win.kind}_taken": 1, "points_taken": points})
    return RoundScore(
        points=_given_and_taken(state).given,
        ending=state.wins[-1].kind.value if state.wins else "stalemate",
        turns=state.moves,
        tallies=tuple(map(dict, tallies)),
        won_with=tuple(won_with),
    )
