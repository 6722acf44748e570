from dataclasses import replace
from datetime import timedelta

import pytest

from bot.swiss.stages import TableResult
from bot.tournaments import entries, schedule, substitutes
from bot.tournaments.refereeing import with_voided
from bot.tournaments.refusals import TooLateToJoin
from bot.tournaments.standings import standings, tables_missed
from bot.tournaments.substitutes import SeatOffer
from tests.tournaments.positions import (
    NOW,
    STAGE_TIME,
    before_the_final,
    in_the_final,
    played,
    seated,
    signing_up,
    user,
)


def level_for_the_last_seat():
    """1 and 4 are level in all else. 4 met the winner of both stages twice, and 1 never did."""
    tournament = played(seated(signing_up(stages=2), (0, 1, 2), (3, 4, 5)), (9, 5, 1), (9, 5, 1))
    return played(seated(tournament, (3, 4, 0), (2, 1, 5)), (9, 5, 1), (9, 5, 1))


def test_opponents_scores_decide_before_who_joined_first():
    tournament = level_for_the_last_seat()
    scores = standings(tournament)
    assert scores[1] == scores[4]
    assert [*scores].index(4) < [*scores].index(1)


def test_a_tournament_that_began_under_the_old_tie_break_keeps_it():
    assert [*standings(replace(level_for_the_last_seat(), has_old_tie_break=True))] == [
        *(3, 0, 1, 2, 4, 5)
    ]


def test_leaving_before_the_final_gives_up_ones_place_and_leaving_during_it_does_not():
    assert [*standings(entries.withdraw(before_the_final(), user(0)))] == [3, 1, 4, 2, 5, 0]
    during = entries.withdraw(in_the_final(), user(0))
    ended = played(during, (0, 5, 1), forfeits=(0,))
    assert [*standings(during)] == [*standings(ended)] == [0, 3, 1, 4, 2, 5]
    assert ended.podium == (3, 1)


def test_no_move_in_the_final_wins_no_medal_and_passes_none_down():
    assert played(in_the_final(), (9, 1, 5), missed=(0,)).podium == (1, 3)
    assert played(in_the_final(), (9, 1, 5), forfeits=(0,)).podium == (1, 3, 0)
    assert played(in_the_final(), (0, 0, 0), missed=(0, 1, 2)).cancellation == "nobody_left"


def test_the_standings_break_a_tie_in_the_final():
    assert played(in_the_final(), (0, 0, 0)).podium == (0, 3, 1)


@pytest.mark.parametrize("missed", [(), (2,)])
def test_a_final_in_which_nobody_moved_gives_no_medals(missed):
    results = {0: TableResult((0, 0, 0), missed, missed)}
    ended = schedule.follow_clock(schedule.with_results(in_the_final(), results), NOW)
    assert (ended.phase, ended.podium) == ("cancelled", ())


def test_missing_the_final_is_not_counted_as_a_missed_table():
    tournament = played(seated(signing_up(3), (0, 1, 2)), (9, 5, 1), missed=(2,))
    ended = played(seated(tournament), (9, 5, 1), missed=(2,))
    assert (tables_missed(ended), ended.playing) == ({2: 1}, [0, 1, 2])


def test_a_substitute_restarts_the_finals_time():
    later = NOW + timedelta(minutes=1)
    offered = substitutes.with_offer(entries.withdraw(in_the_final(), user(0)), SeatOffer(0, 4))
    assert schedule.follow_clock(offered, later).stages[-1].ends_at == later + STAGE_TIME


def test_a_last_player_left_is_checked_like_a_finalist():
    tournament = played(seated(signing_up(3, stages=3), (0, 1, 2)), (9, 5, 1))
    assert schedule.finalists(tournament) == []
    assert schedule.finalists(entries.without(tournament, [user(0), user(2)])) == [1]


def test_a_voided_match_leaves_the_standings_until_it_is_counted_again():
    voided = with_voided(before_the_final(), 11, True)
    assert (schedule.finalists(voided), standings(voided)[0].points) == ([3, 4, 5], 0)
    assert with_voided(voided, 11, False) == before_the_final()


def test_a_table_that_was_missed_and_then_voided_is_no_miss():
    tournament = played(seated(signing_up(3), (0, 1, 2)), (9, 5, 1), missed=(2,))
    assert (tables_missed(tournament), tables_missed(with_voided(tournament, 11, True))) == (
        {2: 1},
        {},
    )


def test_once_the_final_is_seated_neither_voiding_nor_its_undoing_changes_anything():
    assert with_voided(in_the_final(), 11, True) == in_the_final()
    without = seated(with_voided(before_the_final(), 11, True))
    assert with_voided(without, 11, False) == without


def test_a_vacant_seat_in_the_final_is_offered_down_the_standings_until_nobody_is_left():
    tournament, offered = entries.withdraw(in_the_final(), user(2)), []
    assert substitutes.next_offer(tournament) is None
    tournament = entries.withdraw(tournament, user(3))
    while offer := substitutes.next_offer(tournament):
        offered.append(offer)
        tournament = entries.withdraw(substitutes.with_offer(tournament, offer), user(offer.number))
    assert offered == [SeatOffer(seat=1, number=4), SeatOffer(seat=1, number=5)]
    with pytest.raises(TooLateToJoin):
        entries.join(tournament, user(3), "P3")


def test_an_offer_that_only_the_table_stored_is_found_again():
    assert substitutes.unrecorded_offer(in_the_final(), [user(0), None, -3]) is None
    assert substitutes.unrecorded_offer(in_the_final(), [user(0), user(4), user(1)]) == (1, 4)
