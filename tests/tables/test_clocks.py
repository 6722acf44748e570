"""How long a table waits, and what it does then."""

import pytest

from bot.rules.kinotake.actions import Give
from bot.rules.kinotake.state import Phase
from bot.rules.toyon.actions import Draw, Play
from bot.tables import clocks, lobby, presence, stopping
from bot.tables.table import Closing, Status
from bot.tables.terms import Pace
from tests.rules.kinotake import notation as kinotake
from tests.rules.toyon import notation as toyon
from tests.support.tables import direct_for, quiet_toyon
from tests.support.timeline import AOI, BEN, DAI, HOUR, MINUTE, WEEK, Timeline, refused


@pytest.mark.parametrize(("clock", "seconds"), [("fast", 30), ("normal", 90), ("slow", 12 * HOUR)])
async def test_the_computer_moves_at_the_deadline_that_is_shown(clock, seconds):
    game = Timeline.at(quiet_toyon(), clock=clock)
    assert (game.table.deadline - game.now).total_seconds() == seconds
    assert all(game.countdown(seconds) in game.shown(reader) for reader in (None, AOI))
    await game.wait(seconds - 1)
    assert game.moves == []
    await game.wait(1)
    assert game.moves == [(0, "timeout")]
    assert game.countdown(seconds) in game.shown()


async def test_a_claim_waits_fifteen_seconds_then_claims_and_counts_against_nobody():
    game = Timeline.at(direct_for(1))
    await game.play_first_card(AOI)
    assert game.countdown(15) in game.shown(BEN)
    await game.wait(15)
    assert game.table.points == ((0, 2, 0),)
    assert (game.table.seats[1].timeouts, game.table.seats[1].missed_turns) == (0, 0)


async def test_time_runs_out_in_the_middle_of_a_winners_gifts():
    game = Timeline.at(kinotake.position("K1 K2 T1 T2", phase=Phase.GIFTS))
    await game.move(AOI, Give(kinotake.cards("K1"), 1))
    await game.wait(180)
    assert len(game.table.points) == 1


async def test_a_move_between_two_time_outs_keeps_the_seat():
    game = Timeline.at(quiet_toyon(2))
    await game.wait(90)
    for user_id in (BEN, AOI, BEN):
        await game.move(user_id, Draw())
    await game.wait(90)
    assert (game.moves[-1], game.table.present) == ((0, "timeout"), [AOI, BEN])


async def test_resuming_and_leaving_again_renews_neither_the_protection_nor_the_week():
    game = Timeline.at(quiet_toyon(), humans=1)
    await game.leave(AOI)
    closes = game.table.deadline
    await game.wait(15 * MINUTE)
    await game.do(presence.come_back, AOI)
    await game.leave(AOI)
    assert game.table.deadline == closes
    assert stopping.close_for_another(game.table, DAI, game.now, moderator=False).closing


async def test_a_lone_player_cannot_dodge_a_loss_by_letting_the_table_pause():
    game = await Timeline.with_a_round_won(humans=1, pause_scale=1)
    await game.wait(15 * MINUTE)
    warning = "If it is not resumed, it is ranked on the totals so far."
    assert (warning in game.shown(AOI), warning in game.shown()) == (True, True)
    await game.wait(WEEK)
    assert game.outcome == (Closing.IDLE, True)


async def test_computers_wait_for_a_lone_player_who_could_declare():
    hands = ("3h 12c 3c", "6c 7d", "6d 7c", "10c 10d")
    state = toyon.position(*hands, dates={0: "12/3"}, stock="1c 1d")
    game = Timeline.at(state, humans=1, pause_scale=1)
    await game.move(AOI, Play(*toyon.cards("3h")))
    await game.wait(3)
    assert ("Declare now" in game.shown(AOI), len(game.moves)) == (True, 1)


async def test_among_several_people_a_computers_claim_is_a_delay_like_anyones():
    game = Timeline.at(direct_for(2), humans=2, pause_scale=1, pace=Pace.QUICK)
    await game.play_first_card(AOI)
    await game.wait(1.5)
    assert "DIRECT!" not in game.shown(BEN)
    await game.wait(0.5)
    assert "DIRECT!" in game.shown(BEN)


async def test_a_slow_lobby_stays_open_for_48_hours():
    game = Timeline.in_a_lobby(2, clock="slow")
    await game.wait(HOUR)
    with refused("Only the host"):
        lobby.fill(game.table, BEN, game.now)
    await game.wait(46.9 * HOUR)
    assert game.table.status is Status.LOBBY
    await game.wait(0.2 * HOUR)
    assert game.table.closing is Closing.IDLE


async def test_a_restart_does_not_keep_a_slow_lobby_open_longer():
    game = Timeline.in_a_lobby(1, clock="slow")
    await game.wait(40 * HOUR)
    await game.do(clocks.after_restart, game.now)
    await game.wait(8.1 * HOUR)
    assert game.table.closing is Closing.IDLE
