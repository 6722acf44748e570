"""Skill, as openskill's Plackett-Luce model estimates it from places."""

from collections.abc import Sequence
from functools import cache
from itertools import chain, permutations, product
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

PROVISIONAL_MATCHES = 5
"""It takes this many rated matches to qualify."""

_MODEL = PlackettLuce()


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """What players see, from 1000. It is a cautious estimate, so one lucky win tops nothing."""
        return round(1000 + 20 * (self.mu - 3 * self.sigma))


class RatingChange(NamedTuple):
    before: int
    after: int


def rate(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """Each player's skill after a match. Only the order of the places matters.

    A tie is the mean of every order in which the tied players could have come, because the
    model's own way with ties can rate a shared first place below a third.
    """
    seats = range(len(skills))
    tied = [[seat for seat in seats if places[seat] == place] for place in sorted(set(places))]
    # Six newcomers can tie in 720 orders, which the model need only see once.
    rate_in_order = cache(lambda in_order: rate_with_models_ties(in_order, seats))
    outcomes: list[list[Skill]] = [[] for _ in seats]
    for groups in product(*map(permutations, tied)):
        order = list(chain.from_iterable(groups))
        rated = rate_in_order(tuple(skills[seat] for seat in order))
        for seat, skill in zip(order, rated, strict=True):
            outcomes[seat].append(skill)
    return [Skill(*map(fmean, zip(*possible, strict=True))) for possible in outcomes]


def rate_with_models_ties(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """As release 1.0 rated, and so as the seasons that closed under it are still rebuilt."""
    teams = [[_MODEL.rating(*skill)] for skill in skills]
    rated = _MODEL.rate(teams, ranks=[float(place) for place in places])
    return [Skill(player.mu, player.sigma) for (player,) in rated]
