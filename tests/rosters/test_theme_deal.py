from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rosters.stand_ins import STAND_INS
from bot.rosters.theme_deal import deal_theme
from bot.rules.contract import Birthday


def theme(quick, slow):
    dates = [(2, 3)] * quick + [(2, 23)] * slow
    return [Birthday(str(number), *date) for number, date in enumerate(dates)]


@given(st.integers(0, 100), st.integers(0, 100), st.integers(2, 6))
def test_seats_get_15_each_with_as_many_two_card_dates_and_share_as_few_as_they_can(
    quick, slow, seats
):
    slow = max(slow, 15 - quick)
    lists = deal_theme(theme(quick, slow), seats, "seed")
    assert [len(set(one)) for one in lists] == [15] * seats
    assert len({sum(birthday.day == 3 for birthday in one) for one in lists}) == 1
    possible = (each for each in range(16) if each <= quick and 15 - each <= slow)
    most = max(min(quick, seats * each) + min(slow, seats * (15 - each)) for each in possible)
    assert len({birthday for one in lists for birthday in one}) == most


def test_with_exactly_15_everyone_has_the_same_list():
    assert {frozenset(one) for one in deal_theme(theme(4, 11), 6, "s")} == {frozenset(theme(4, 11))}


def test_a_large_theme_keeps_its_own_share_of_two_card_dates():
    assert Counter(one.day for one in deal_theme(theme(400, 600), 4, "s")[0]) == {3: 6, 23: 9}


def test_the_seed_decides_the_deal():
    one, same, other = (deal_theme(STAND_INS, 3, seed) for seed in "aab")
    assert one == same != other


def test_fewer_than_15_are_no_theme():
    with pytest.raises(ValueError, match="at least 15"):
        deal_theme(theme(7, 7), 2, "seed")
