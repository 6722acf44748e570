from itertools import combinations, permutations, product
from math import exp, prod
from random import Random

import pytest
from openskill.models import PlackettLuce

from bot.league.ratings import Skill, rate, rate_after_forfeit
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


def test_equal_edges_change_nothing():
    skills, finish = [Skill(20, 5), Skill(), Skill(33, 2)], [2, 1, 2]
    assert rate(skills, finish, [0.4] * 3) == rate(skills, finish)


def test_a_win_earns_less_with_a_stronger_list_and_more_with_a_weaker_one():
    strong, level, weak = (rate([Skill()] * 2, [1, 2], [edge, 0])[0].rating for edge in (2, 0, -1))
    assert (strong, level, weak) == (1029, 1069, 1093)


def chance_of(order, edges):
    odds = [exp(edges[seat]) for seat in order]
    return prod(odds[place] / sum(odds[place:]) for place in range(len(odds)))


@pytest.mark.parametrize("skill", [Skill(), Skill(31, 3)], ids=["newcomers", "regulars"])
@pytest.mark.parametrize("edges", [(1.2, 0), (0.9, 0, -0.3, 0.1)])
def test_between_equals_edges_change_nobodys_expected_skill(skill, edges):
    def expected(edges):
        mu = sigma = 0
        for order in permutations(range(len(edges))):
            finish = [order.index(seat) for seat in range(len(edges))]
            after, chance = rate([skill] * len(edges), finish, edges)[0], chance_of(order, edges)
            mu, sigma = mu + chance * after.mu, sigma + chance * after.sigma
        return mu, sigma

    assert expected(edges) == pytest.approx(expected([0] * len(edges)))


@pytest.mark.parametrize("seats", [2, 4])
def test_no_edge_lets_coming_last_raise_a_rating(seats):
    skills, edges = [Skill()] * seats, [*[2.5] * (seats - 1), -1.5]
    for _ in range(50):
        before, skills = skills[-1].rating, rate(skills, range(seats), edges)
        assert skills[-1].rating <= before


def test_with_edges_a_better_place_still_rates_no_worse():
    skills, edges = [Skill(), Skill(22, 4), Skill(30, 6)], [-1.5, 1, 0.2]
    from_last_to_first = ([3, 1, 2], [2, 1, 2], [2, 1, 3], [1, 1, 3], [1, 2, 3])
    ratings = [rate(skills, finish, edges)[0].rating for finish in from_last_to_first]
    assert ratings == sorted(set(ratings))


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_lists_never_add_to_a_forfeit_and_walking_out_never_beats_coming_last(seats):
    chance, finish = Random(seats), range(1, seats + 1)
    for _ in range(40):
        skills = [Skill(chance.uniform(15, 35), chance.uniform(2, 8.3)) for _ in finish]
        edges = [chance.uniform(-2.5, 2.5) for _ in finish]
        forfeited = rate_after_forfeit(skills, finish, edges)
        for played_out in (rate(skills, finish, edges), rate(skills, finish)):
            assert all(a.rating <= b.rating for a, b in zip(forfeited, played_out, strict=True))
