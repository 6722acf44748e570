from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from bot.swiss.scoring import Score, opponents_scores, standings, table_scores

POINTS = st.lists(st.integers(-5, 5), min_size=2, max_size=6)


def shares(points, forfeits=()):
    return [str(score.share) for score in table_scores(points, forfeits)]


def test_a_table_gives_the_share_of_the_other_seats_beaten_with_ties_as_half():
    assert shares([9, 4, 1]) == ["1", "1/2", "0"]
    assert shares([5, 2, 2, 0]) == ["1", "1/2", "1/2", "0"]
    assert shares([5, 5, 1, 0]) == ["5/6", "5/6", "1/3", "0"]


@given(POINTS)
def test_a_seat_is_worth_a_half_on_average_at_a_table_of_any_size(points):
    assert sum(score.share for score in table_scores(points)) == Fraction(len(points), 2)


@given(POINTS, st.sets(st.integers(0, 5)), st.data())
def test_forfeiting_never_gains_anything_and_never_costs_the_others(points, forfeits, data):
    leaver = data.draw(st.integers(0, len(points) - 1))
    before, after = table_scores(points, forfeits), table_scores(points, forfeits | {leaver})
    assert (after[leaver].share, after[leaver].points <= before[leaver].points) == (0, True)
    assert all(
        after[seat].merit >= before[seat].merit for seat in range(len(points)) if seat != leaver
    )


def test_those_who_stay_beat_a_forfeit_whatever_its_points():
    assert shares([9, 4, 1], forfeits={0}) == ["0", "1", "1/2"]


def test_playing_and_losing_ranks_above_staying_away():
    lost, stayed_away, _ = table_scores([-15, 0, 20], forfeits={1})
    assert list(standings([1, 2], [{1: stayed_away, 2: lost._replace(share=0)}])) == [2, 1]


def test_game_points_break_ties_and_then_the_order_given():
    half = Fraction(1, 2)
    tables = [{1: Score(half, 3), 2: Score(half, 8), 3: Score(half, 3)}, {4: Score(2 * half, -1)}]
    assert list(standings([0, 1, 2, 3, 4], tables)) == [4, 2, 1, 3, 0]


@given(st.lists(POINTS, max_size=4), st.randoms())
def test_the_order_in_which_tables_end_changes_nothing(results, chance):
    tables = [dict(enumerate(table_scores(points))) for points in results]
    shuffled = chance.sample(tables, len(tables))
    assert [*standings(range(6), tables).items()] == [*standings(range(6), shuffled).items()]


@given(st.lists(POINTS, max_size=4), st.randoms())
def test_opponents_scores_are_the_mean_total_of_those_met(results, chance):
    tables = [
        dict(zip(chance.sample(range(8), len(points)), table_scores(points), strict=True))
        for points in results
    ]
    totals, found = standings(range(8), tables), opponents_scores(tables)
    for player in range(8):
        met = [totals[o].share for table in tables if player in table for o in table if o != player]
        assert found.get(player) == (sum(met) / len(met) if met else None)


def test_the_last_tie_break_never_outweighs_game_points():
    half = Fraction(1, 2)
    tables = [{0: Score(half, 3), 1: Score(half, 3), 2: Score(half, 4)}]
    assert list(standings([0, 1, 2], tables, {0: 1, 1: 2, 2: 0})) == [2, 1, 0]
