from dataclasses import replace
from datetime import timedelta

import pytest

from bot.tournaments import gaps, schedule
from bot.tournaments.refusals import IsNotHeld
from bot.tournaments.tournament import Hold
from tests.tournaments.positions import (
    NOW,
    STAGE_TIME,
    before_the_final,
    in_the_final,
    seated,
    signing_up,
)

MINUTE, HOUR = timedelta(minutes=1), timedelta(hours=1)
POSITIONS = {
    "across the start": signing_up(starts_at=NOW),
    "in a stage": seated(signing_up()),
    "in a break": before_the_final(),
}


def after(tournament, time, *, is_reachable=True):
    followed = gaps.follow(tournament, NOW + time, is_reachable=is_reachable)
    return followed if followed.ended_at else schedule.follow_clock(followed, NOW + time)


def running(tournament, until, *, down=lambda time: False):
    """With a pass whenever one is asked for."""
    time = timedelta()
    while time < until and not tournament.hold:
        time = gaps.next_check(tournament, NOW + time, is_reachable=not down(time)) - NOW
        tournament = after(tournament, time, is_reachable=not down(time))
    return tournament


@pytest.mark.parametrize("position", POSITIONS)
def test_hours_of_downtime_hold_it_where_it_was_and_minutes_do_not(position):
    before = POSITIONS[position]
    held = after(before, 6 * HOUR)
    assert (bool(held.hold), held.phase, held.stages) == (True, before.phase, before.stages)
    assert after(before, 10 * MINUTE).hold is None


def test_downtime_in_which_nothing_was_due_holds_nothing():
    long_break = before_the_final()
    for _ in range(24):
        long_break = schedule.extend_break(long_break, 1)
    assert after(long_break, 2 * HOUR).hold is None
    assert after(signing_up(starts_at=NOW + 7 * HOUR), 6 * HOUR).hold is None
    assert after(signing_up(), 6 * HOUR).hold is None


def test_a_start_that_waited_for_a_fourth_player_was_not_missed():
    waiting = after(signing_up(3, starts_at=NOW), timedelta())
    filled = signing_up(4, starts_at=NOW, seen_at=waiting.seen_at)
    assert (waiting.hold, after(filled, 40 * MINUTE).phase) == (None, "break")


def test_a_slow_stage_is_held_only_by_a_gap_longer_than_a_turn():
    slow = seated(signing_up(clock="slow"))
    assert running(slow, 100 * HOUR).hold is None
    assert (after(slow, 11 * HOUR).hold, after(slow, 13 * HOUR).hold) == (None, Hold(NOW))


def test_an_outage_holds_a_stage_before_its_tables_would_give_up_and_short_ones_never_add_up():
    stage = seated(signing_up())
    assert running(stage, 20 * MINUTE, down=lambda time: True).hold == Hold(NOW)
    assert running(stage, 5 * HOUR, down=lambda time: time / MINUTE % 15 < 10).hold is None


def test_a_final_that_ended_before_the_gap_needs_nobody_to_carry_on():
    result = before_the_final().stages[0].tables[0].result
    assert after(in_the_final().with_table(0, result=result), 6 * HOUR).podium == (0, 3, 1)


@pytest.mark.parametrize("position", POSITIONS)
def test_carrying_on_works_once_and_is_not_taken_for_another_gap(position):
    resumed = gaps.carry_on(after(POSITIONS[position], 6 * HOUR), NOW + 9 * HOUR)
    assert after(resumed, 9 * HOUR).hold is None
    assert schedule.is_time_to_seat(resumed, NOW + 9 * HOUR) == (position != "in a stage")
    with pytest.raises(IsNotHeld):
        gaps.carry_on(resumed, NOW + 9 * HOUR)


def test_a_stage_gets_back_the_time_that_it_lost():
    resumed = gaps.carry_on(after(seated(signing_up()), 6 * HOUR), NOW + 9 * HOUR)
    assert resumed.stages[0].ends_at == NOW + 9 * HOUR + STAGE_TIME


def test_a_hold_is_cancelled_three_days_after_the_mention_unless_the_bot_was_away_then():
    unannounced = after(before_the_final(), 6 * HOUR)
    assert after(unannounced, 200 * HOUR) == unannounced
    held = gaps.announced(unannounced, NOW + 6 * HOUR)
    assert after(held, 77 * HOUR) == after(held, 78 * HOUR, is_reachable=False) == held
    assert after(held, 78 * HOUR).cancellation == "never_resumed"
    assert after(held, 80 * HOUR) == unannounced


def without_threads():
    tournament = before_the_final()
    tournament = schedule.end_break(tournament, schedule.next_tables(tournament), NOW)
    return gaps.with_lost_threads(tournament, (), NOW)


@pytest.mark.parametrize(
    "waiting", [without_threads(), gaps.with_lost_threads(in_the_final(), {21}, NOW)]
)
def test_a_long_wait_for_a_thread_holds_it_once_the_thread_is_made_or_cancels_it(waiting):
    assert gaps.with_thread(waiting, 0, 30, NOW + 14 * MINUTE).hold is None
    waiting = running(waiting, 6 * HOUR)
    assert waiting.hold is None
    assert gaps.with_thread(waiting, 0, 30, NOW + 6 * HOUR).hold == Hold(NOW + 6 * HOUR)
    for hours, cancellation in ((71, None), (73, "no_channel")):
        still_up = replace(waiting, seen_at=NOW + hours * HOUR)
        assert after(still_up, hours * HOUR).cancellation == cancellation


def test_a_stage_gets_back_the_longest_wait_whichever_table_has_a_thread_first():
    lost = gaps.with_lost_threads(seated(signing_up()), {12}, NOW)
    lost = gaps.with_lost_threads(lost, {11, 12}, NOW + 10 * MINUTE)
    for index in (0, 1):
        lost = gaps.with_thread(lost, index, 30 + index, NOW + 11 * MINUTE)
    assert lost.stages[0].ends_at == NOW + 11 * MINUTE + STAGE_TIME


def test_a_hold_does_not_erase_a_wait_for_a_thread_that_began_before_it():
    lost = gaps.with_lost_threads(seated(signing_up()), {12}, NOW)
    held = after(replace(lost, seen_at=NOW + 2 * HOUR), 3 * HOUR)
    assert gaps.carry_on(held, NOW + 3 * HOUR).stages[0].ends_at == NOW + 3 * HOUR + STAGE_TIME


def test_a_stage_gets_back_once_the_time_for_which_its_tables_had_no_thread():
    lost = gaps.with_lost_threads(seated(signing_up()), {11, 12}, NOW)
    lost = gaps.with_lost_threads(lost, {11, 12}, NOW + MINUTE)
    for tournament in (lost, gaps.carry_on(after(lost, HOUR), NOW + HOUR)):
        for index in (0, 1):
            tournament = gaps.with_thread(tournament, index, 30 + index, NOW + 2 * HOUR)
        tournament = gaps.carry_on(tournament, NOW + 3 * HOUR)
        assert tournament.stages[0].ends_at == NOW + 3 * HOUR + STAGE_TIME
        assert not any(table.thread_lost_at for table in tournament.open_tables.values())
