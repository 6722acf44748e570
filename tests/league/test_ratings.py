from itertools import combinations, product

import pytest
from openskill.models import PlackettLuce

from bot.league.ratings import Skill, rate
from bot.rules.contract import places

FINISHES = sorted(
    {places(sorted(totals)[::-1]) for n in range(2, 7) for totals in product(range(n), repeat=n)}
)


@pytest.mark.parametrize("skill", [Skill(), Skill(31, 3)], ids=["newcomers", "regulars"])
def test_among_equals_a_better_place_rates_better_and_a_shared_place_the_same(skill):
    assert len(FINISHES) == 62
    for finish in FINISHES:
        rated = zip(finish, rate([skill] * len(finish), finish), strict=True)
        for (place, after), (other_place, other) in combinations(rated, 2):
            assert after == other if place == other_place else after.rating > other.rating, finish


def test_a_match_without_ties_is_rated_as_the_model_rates_it():
    skills, finish = [Skill(20, 5), Skill(), Skill(33, 2), Skill(28, 7)], [3, 1, 4, 2]
    model = PlackettLuce()
    expected = model.rate([[model.rating(*skill)] for skill in skills], ranks=finish)
    for after, (wanted,) in zip(rate(skills, finish), expected, strict=True):
        assert after == pytest.approx((wanted.mu, wanted.sigma), abs=1e-12)


def test_a_tie_is_half_a_win_and_half_a_loss():
    skills = [Skill(20, 5), Skill(30, 4)]
    won, lost, tied = (rate(skills, finish)[0].mu for finish in ([1, 2], [2, 1], [1, 1]))
    assert tied == pytest.approx((won + lost) / 2)
    assert tied > 20
