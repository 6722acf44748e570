"""Skill, as openskill's Plackett-Luce model estimates it from places."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain, permutations, product
from math import sqrt
from statistics import fmean
from typing import NamedTuple, Self

from openskill.models import PlackettLuce

PROVISIONAL_MATCHES = 5
"""It takes this many rated matches to qualify."""

_MODEL = PlackettLuce()
_CAUTION = 3
"""How many sigmas below mu the rating shown is."""


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """What players see, from 1000. It is a cautious estimate, so one lucky win tops nothing."""
        return round(1000 + 20 * (self.mu - _CAUTION * self.sigma))


_RateInOrder = Callable[[Sequence[int]], list[Skill]]
"""From the seats, first to last, to their new skills in that order."""


class _BeforeAndAfter(NamedTuple):
    before: int
    after: int


class RatingChange(_BeforeAndAfter):
    """A pair of ratings. `advantage` is not in the tuple, because released code unpacks two."""

    advantage: float = 0.0
    """The player's edge, less the mean edge of those that they were rated against."""

    def __new__(cls, before: int, after: int, advantage: float = 0.0) -> Self:
        change = super().__new__(cls, before, after)
        change.advantage = advantage
        return change


def rate(
    skills: Sequence[Skill], places: Sequence[int], edges: Sequence[float] = ()
) -> list[Skill]:
    """Each player's skill after a match. Only the order of the places matters.

    A tie is the mean of every order in which the tied players could have come, because the
    model's own way with ties can rate a shared first place below a third.

    An edge is strength that a player had for this match only, in log-odds, like a handicap in Go.
    """
    seats = range(len(skills))
    tied = [[seat for seat in seats if places[seat] == place] for place in sorted(set(places))]
    rate_in_order = _with_edges(skills, edges) if len(set(edges)) > 1 else _level(skills)
    outcomes: list[list[Skill]] = [[] for _ in seats]
    for groups in product(*map(permutations, tied)):
        order = list(chain.from_iterable(groups))
        for seat, skill in zip(order, rate_in_order(order), strict=True):
            outcomes[seat].append(skill)
    return [Skill(*map(fmean, zip(*possible, strict=True))) for possible in outcomes]


def rate_with_models_ties(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """As release 1.0 rated, and so as the seasons that closed under it are still rebuilt."""
    teams = [[_MODEL.rating(*skill)] for skill in skills]
    rated = _MODEL.rate(teams, ranks=[float(place) for place in places])
    return [Skill(player.mu, player.sigma) for (player,) in rated]


def _level(skills: Sequence[Skill]) -> _RateInOrder:
    # Six newcomers can tie in 720 orders, which the model need only see once.
    rated = cache(lambda in_order: rate_with_models_ties(in_order, range(len(in_order))))
    return lambda order: rated(tuple(skills[seat] for seat in order))


def _with_edges(skills: Sequence[Skill], edges: Sequence[float]) -> _RateInOrder:
    """Between equals, no edge changes the mu or the sigma that a player can expect."""
    # The model's odds are exp(mu / spread), so this turns log-odds into mu.
    spread = sqrt(sum(skill.sigma**2 + _MODEL.tau**2 + _MODEL.beta**2 for skill in skills))
    lifts = [edge * spread for edge in edges]
    rate_lifted = _level(
        [Skill(mu + lift, sigma) for (mu, sigma), lift in zip(skills, lifts, strict=True)]
    )
    sigmas = _sigmas_over_all_places(skills)

    def rate_in_order(order: Sequence[int]) -> list[Skill]:
        *ahead, last = (
            Skill(lifted.mu - lifts[seat], sigmas[seat])
            for seat, lifted in zip(order, rate_lifted(order), strict=True)
        )
        return [*ahead, _without_gain(skills[order[-1]], last)]

    return rate_in_order


def _sigmas_over_all_places(skills: Sequence[Skill]) -> list[float]:
    """Each player's new sigma with no edges, as the mean of their taking each place in turn.

    The model shrinks sigma less for an expected result and for a high place. A strong list brings
    both, so it would hold back its player's rating, which rises as sigma shrinks.
    """
    seats = sorted(range(len(skills)), key=skills.__getitem__)
    rate_in_order, sigmas = _level(skills), [0.0] * len(skills)
    for first in range(len(seats)):
        order = seats[first:] + seats[:first]
        for seat, rated in zip(order, rate_in_order(order), strict=True):
            sigmas[seat] += rated.sigma / len(seats)
    return sigmas


def _without_gain(before: Skill, after: Skill) -> Skill:
    """Against long odds a loss costs little mu, and the shrinking sigma must not outweigh that."""
    return Skill(after.mu, max(after.sigma, before.sigma - (before.mu - after.mu) / _CAUTION))
