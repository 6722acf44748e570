"""Determinised rollouts: guess what is hidden, try each move, and play the round out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import ceil, exp, log2
from operator import itemgetter
from typing import NamedTuple, TypeVar

ActionT = TypeVar("ActionT")
WorldT = TypeVar("WorldT")


class Rollout(NamedTuple):
    value: float
    moves: int
    """How many moves the rollout played. They are counted against the search's budget."""


def best(
    head_starts: Mapping[ActionT, float],
    guess: Callable[[], WorldT],
    roll_out: Callable[[WorldT, ActionT], Rollout],
    budget: int,
) -> ActionT:
    """The action with the best mean value, found by sequential halving.

    Every action is tried in the same guesses of the hidden cards, so luck cancels out of the
    comparison. The budget counts moves rather than seconds, so that the answer does not depend on
    the machine. Each action's total begins at its value in `head_starts`, so that a few lucky
    rollouts cannot overturn a higher rating.
    """
    sums, alive = dict(head_starts), list(head_starts)
    stages = ceil(log2(len(alive)))
    left = 0.0
    for _ in range(stages):
        left += budget / stages
        while left > 0:
            world = guess()
            for action in alive:
                value, moves = roll_out(world, action)
                sums[action] += value
                left -= moves
        alive = sorted(alive, key=lambda action: -sums[action])[: ceil(len(alive) / 2)]
    return alive[0]


def ranked(rated: Iterable[tuple[float, ActionT]]) -> list[ActionT]:
    """The actions, best first. Actions with equal ratings keep their order."""
    return [action for _, action in sorted(rated, key=itemgetter(0), reverse=True)]


def winning_chance(totals: Sequence[int], seat: int, swing: float) -> float:
    """A rough chance that the seat finishes first, if totals can still move by about `swing`."""
    lead = max(totals)
    weights = [exp((total - lead) / swing) for total in totals]
    return weights[seat] / sum(weights)
