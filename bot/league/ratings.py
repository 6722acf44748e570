"""Skill, as openskill's Plackett-Luce model estimates it from places."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain, permutations, product
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

PROVISIONAL_MATCHES = 5
"""It takes this many rated matches to qualify."""

_MODEL = PlackettLuce()
_CAUTION = 3
"""The rating that players see is based on mu less this many sigmas."""


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """The number that players see, which starts at 1000.

        It is a cautious estimate, so that one lucky win does not top a board.
        """
        return round(1000 + 20 * (self.mu - _CAUTION * self.sigma))


_RateInOrder = Callable[[Sequence[int]], list[Skill]]
"""Takes the seats in finishing order, and returns their new skills in the same order."""


class RatingChange(NamedTuple):
    before: int
    after: int
    advantage: float = 0.0
    """The player's edge, less the mean edge of the opponents whom they were rated against."""
    after_forfeit: bool = False
    """Whether a rated player forfeited the match, so that edges could only lower the rating."""


def rate(
    skills: Sequence[Skill], places: Sequence[int], edges: Sequence[float] = ()
) -> list[Skill]:
    """Each player's skill after a match. Only the order of the places matters.

    A tie is rated as the mean of every order in which the tied players could have come, because the
    model's handling of ties can rate a shared first place below a third place.

    An edge is strength that a player had for this match only, in log-odds, like a handicap in Go.
    """
    seats = range(len(skills))
    tied = [[seat for seat in seats if places[seat] == place] for place in sorted(set(places))]
    rate_in_order = _with_edges(skills, edges) if len(set(edges)) > 1 else _without_edges(skills)
    outcomes: list[list[Skill]] = [[] for _ in seats]
    for groups in product(*map(permutations, tied)):
        order = list(chain.from_iterable(groups))
        for seat, skill in zip(order, rate_in_order(order), strict=True):
            outcomes[seat].append(skill)
    return [Skill(*map(fmean, zip(*possible, strict=True))) for possible in outcomes]


def rate_after_forfeit(
    skills: Sequence[Skill], places: Sequence[int], edges: Sequence[float]
) -> list[Skill]:
    """Give each player the lower of their results with and without edges.

    The lists did not decide a forfeit, so a weak one must not make quitting cheap or an opponent's
    forfeit worth more. Ignoring edges would instead make quitting cheaper than losing for the
    holder of a strong list.
    """
    both = zip(rate(skills, places, edges), rate(skills, places), strict=True)
    return [min(results, key=lambda skill: (skill.rating, skill.mu)) for results in both]


def rate_with_models_ties(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """Rate with the model's handling of ties. Seasons that closed under release 1.0 use this."""
    teams = [[_MODEL.rating(*skill)] for skill in skills]
    rated = _MODEL.rate(teams, ranks=[float(place) for place in places])
    return [Skill(player.mu, player.sigma) for (player,) in rated]


def _without_edges(skills: Sequence[Skill]) -> _RateInOrder:
    # Six newcomers can tie in 720 orders with identical skills, so cache the model's answer.
    rated = cache(lambda in_order: rate_with_models_ties(in_order, range(len(in_order))))
    return lambda order: rated(tuple(skills[seat] for seat in order))


def _with_edges(skills: Sequence[Skill], edges: Sequence[float]) -> _RateInOrder:
    """Rate with edges. Between equal players, edges change nobody's expected mu or sigma."""
    # The model's odds are exp(mu / spread), so this turns log-odds into mu.
    spread = sqrt(sum(skill.sigma**2 + _MODEL.tau**2 + _MODEL.beta**2 for skill in skills))
    lifts = [edge * spread for edge in edges]
    rate_lifted = _without_edges(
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
    """Each player's new sigma, ignoring edges and averaged over every place that they could take.

    The model shrinks sigma less after an expected result or a high place. A strong list brings
    both, and a rating rises as sigma shrinks, so the model's sigma would penalise a strong list.
    """
    seats = sorted(range(len(skills)), key=skills.__getitem__)
    rate_in_order, sigmas = _without_edges(skills), [0.0] * len(skills)
    for first in range(len(seats)):
        order = seats[first:] + seats[:first]
        for seat, rated in zip(order, rate_in_order(order), strict=True):
            sigmas[seat] += rated.sigma / len(seats)
    return sigmas


def _without_gain(before: Skill, after: Skill) -> Skill:
    """Limit how far the last player's sigma shrinks, so that losing never raises a rating.

    Against long odds a loss costs little mu, which the shrinking sigma could outweigh.
    """
    return Skill(after.mu, max(after.sigma, before.sigma - (before.mu - after.mu) / _CAUTION))
