from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.seating import play, repeats, tables_away
from bot.swiss.seating import Seating, TableSizes, seat

THREES, FOURS = TableSizes.around(3, range(3, 4)), TableSizes.around(4, range(2, 7))
SIZES = st.sampled_from([THREES, FOURS])


def all_tables(players, sizes, seed, stages=3):
    return [t for _, _, tables in play(players, sizes, stages, Random(seed)) for t in tables]


def test_tables_of_three_take_two_computers_at_most_and_never_at_one_table():
    for players in range(2, 121):
        computers = [THREES.computers(size) for size in THREES.split(players)]
        assert (sum(computers), max(computers) <= 1) == (-players % 3, True)


def test_tables_of_four_take_up_the_rest_with_one_or_two_of_three_or_five():
    for players in range(3, 121):
        sizes = FOURS.split(players)
        odd = [size for size in sizes if size != 4]
        assert (sum(sizes), len(odd) <= 2, set(odd) <= {3, 5}) == (players, True, True)


@settings(max_examples=25)
@given(st.integers(2, 30), SIZES, st.integers())
def test_every_stage_seats_everyone_once_at_a_table_that_can_be_played(players, sizes, seed):
    for _, _, tables in play(players, sizes, 3, Random(seed)):
        assert sorted(p for table in tables for p in table.players) == list(range(players))
        assert all(sizes.fewest <= len(t.players) + t.computers <= sizes.most for t in tables)


@settings(max_examples=30)
@given(st.integers(24, 30) | st.integers(24, 120), SIZES, st.integers())
def test_from_24_players_nobody_meets_anyone_or_a_computer_twice_in_three_stages(
    players, sizes, seed
):
    assert repeats(all_tables(players, sizes, seed)) == (0, 0)


def test_four_players_at_tables_of_three_meet_each_other_once():
    assert repeats(all_tables(4, THREES, seed=1))[0] == 0


def test_the_first_stage_is_an_even_draw():
    draws = (seat(range(6), THREES, [], Random(seed)) for seed in range(500))
    partners = Counter(p for tables in draws for t in tables if 0 in t.players for p in t.players)
    assert all(160 < partners[player] < 240 for player in range(1, 6))


def test_where_nobody_would_meet_again_the_standings_alone_decide():
    earlier = [Seating(players, 0) for players in [(0, 3, 6), (1, 4, 7), (2, 5, 8)]]
    tables = seat(range(9), THREES, earlier, Random(0))
    assert [sorted(table.players) for table in tables] == [[0, 1, 2], [3, 4, 5], [6, 7, 8]]


@pytest.mark.parametrize("sizes", [THREES, FOURS])
def test_later_stages_seat_players_near_their_standing(sizes):
    _, *later = play(60, sizes, 3, Random(0))
    away = [n for _, ranked, tables in later for n in tables_away(ranked, tables)]
    assert (max(away) <= 2, sum(away) < len(away) / 4) == (True, True)


def test_the_same_seed_gives_the_same_tables():
    assert all_tables(14, FOURS, seed=3) == all_tables(14, FOURS, seed=3)
