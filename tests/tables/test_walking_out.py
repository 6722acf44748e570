"""Leaving, pausing and replacing a table are no way round a loss."""

from dataclasses import replace

import pytest

from bot.rules.toyon.actions import Claim
from bot.tables import clocks, moderation, presence, snapshot, stopping
from bot.tables.ranking import verdict
from bot.tables.table import Closing, Status, Table
from tests.support.tables import direct_for
from tests.support.timeline import AOI, BEN, CHIKA, HOUR, MINUTE, MODERATOR, WEEK, Timeline, refused


@pytest.fixture
async def game():
    """Ben leads."""
    return await Timeline.with_a_round_won()


@pytest.fixture
async def walked_out(game):
    """Aoi has left, and Ben has missed one clock."""
    await game.leave(AOI)
    await game.wait(91)
    assert game.table.status is Status.PAUSED
    return game


async def aoi_plays_until_ben_has_lost_his_seat(game):
    while not game.table.seats[1].away:
        await (game.move(AOI) if game.is_asked(AOI) else game.wait(90))


@pytest.mark.parametrize("how", ["replaced", "expires", "stopped", "deleted", "both leave"])
async def test_whoever_left_first_is_last_however_the_table_closes(walked_out, how):
    game = walked_out
    match how:
        case "replaced":
            await game.wait(15 * MINUTE)
            await game.do(stopping.close_for_another, AOI, game.now, moderator=False)
        case "expires":
            await game.wait(WEEK)
        case "stopped":
            await game.stop(BEN)
        case "deleted":
            await game.do(Table.closed, Closing.GONE)
        case "both leave":
            await game.leave(BEN)
            await game.stop(AOI)
    assert (verdict(game.table).is_ranked, game.places) == (True, [3, 1])


@pytest.mark.parametrize("returns_after", [85, 91], ids=["before the pause", "during it"])
async def test_the_computer_takes_no_turn_for_someone_who_was_left_alone(game, returns_after):
    await game.leave(AOI)
    await game.wait(returns_after)
    await game.do(presence.come_back, AOI)
    made = list(game.moves)
    await game.wait(HOUR)
    assert (game.moves, game.table.status) == (made, Status.PAUSED)
    assert "because **Ben** ran out of time" in game.shown()
    await game.wait(WEEK)
    assert (game.outcome, game.places) == ((Closing.IDLE, True), [3, 1])


async def test_losing_ones_seat_to_the_clock_is_leaving_and_play_waits_for_whoever_stayed(game):
    await aoi_plays_until_ben_has_lost_his_seat(game)
    await game.leave(AOI)
    await game.do(presence.come_back, BEN)
    assert (game.table.status, game.table.seats[1].away) == (Status.PAUSED, False)
    assert "**Paused** until **Aoi** comes back" in game.shown(BEN)
    await game.do(presence.come_back, AOI)
    await game.move(AOI)
    assert "🔒" not in game.shown(BEN)


async def test_whoever_plays_on_with_a_returned_opponent_can_forfeit_again(walked_out):
    await walked_out.do(presence.come_back, AOI)
    await walked_out.move(BEN)
    await walked_out.leave(BEN)
    await walked_out.stop(AOI)
    assert walked_out.places == [1, 3]


async def test_both_are_told_that_only_a_turn_of_the_one_who_stayed_reopens_it(walked_out):
    assert "placed last even if you leave too" in walked_out.shown(BEN)
    await walked_out.do(presence.come_back, AOI)
    assert "unless **Ben** takes a turn" in walked_out.shown(AOI)
    assert "if you take a turn, the match is open again" in walked_out.shown(BEN)
    await walked_out.move(BEN)
    await walked_out.stop(AOI, BEN)
    assert "placed last" not in walked_out.shown()
    assert walked_out.outcome == (Closing.STOPPED, True)


async def test_a_paused_table_says_who_would_be_placed_last(game):
    await game.leave(BEN)
    await game.wait(10 * MINUTE)
    assert "it is ranked on the totals so far" in game.shown(AOI)
    assert "it is ranked, and you are placed last" in game.shown(BEN)
    assert "it is ranked, with **Ben** placed last" in game.shown()
    await game.wait(WEEK)
    assert (game.outcome, game.places[1]) == ((Closing.IDLE, True), 3)


async def test_two_who_come_back_stay_last_unless_the_one_who_stayed_is_kicked():
    game = await Timeline.with_a_round_won(humans=3)
    await game.leave(AOI, BEN, CHIKA)
    for user_id in (AOI, BEN):
        await game.do(presence.come_back, user_id)
    assert (game.table.status, game.places) == (Status.PAUSED, [3, 3, 1])
    await game.do(moderation.kick, MODERATOR, True, CHIKA)
    await game.do(presence.come_back, BEN)
    await game.move(AOI if game.is_asked(AOI) else BEN)
    assert "walked_out" not in verdict(game.table).forfeits.values()


async def test_a_leaver_cannot_stop_the_match_before_it_counts():
    game = Timeline.at(direct_for(1), humans=2)
    await game.play_first_card(AOI)
    await game.leave(AOI)  # while Ben is being asked about a claim
    assert "Finish this round to make it count" in game.shown(BEN)
    await game.do(presence.come_back, AOI)
    with refused("only the player who stayed can end it"):
        await game.stop(AOI)
    await game.move(BEN, Claim())  # which is no turn
    await game.stop(AOI, BEN)
    assert (game.outcome, game.places) == ((Closing.STOPPED, True), [3, 1])


async def test_a_leaver_who_plays_the_first_round_out_against_the_computer_is_last():
    game = Timeline.at(direct_for(1), humans=2)
    await game.leave(BEN, AOI)
    await game.wait(HOUR)
    with refused("only the player who stayed can end it"):
        await game.do(stopping.close_for_another, BEN, game.now, moderator=True)
    await game.do(presence.come_back, BEN)
    while not game.table.points:
        await game.move(BEN)
    await game.stop(BEN)
    assert (game.outcome, game.places[1]) == ((Closing.STOPPED, True), 3)
    assert game.places[0] < 3


async def test_locking_the_thread_does_not_keep_a_lone_players_match_from_counting():
    game = await Timeline.with_a_round_won(humans=1)
    await game.do(clocks.cut_off)
    await game.do(stopping.close_for_another, AOI, game.now, moderator=True)
    assert game.outcome == (Closing.REPLACED, True)


@pytest.mark.parametrize(
    ("stored", "points", "last"),
    [((1,), True, {0}), ((1, 0), True, set()), ((), False, {0})],
    ids=["one left alone", "two left alone in turn", "left alone in the first round"],
)
async def test_whoever_an_older_release_stored_as_left_alone_keeps_their_points(
    game, stored, points, last
):
    old = game.table.with_seat(0, away=True).with_seat(1, away=True)
    old = replace(old, status=Status.PAUSED, host=BEN, left_alone=stored)
    game.table = snapshot.load(snapshot.dump(old if points else replace(old, points=())))
    await game.do(presence.come_back, AOI)
    assert set(verdict(game.table).forfeits) == last


async def test_a_leaver_cannot_win_by_coming_back_to_play_the_computer(walked_out):
    game = walked_out
    await game.leave(BEN)
    await game.wait(HOUR)
    await game.do(presence.come_back, AOI)
    game.table = replace(game.table, points=(*game.table.points, (9, 0, 0)))  # however she got them
    await game.stop(AOI)
    assert (game.outcome, game.places) == ((Closing.STOPPED, True), [3, 1])


async def test_a_leader_who_left_first_cannot_win_by_resuming_and_stopping(game):
    await game.leave(BEN, AOI)
    await game.do(presence.come_back, BEN)
    await game.stop(BEN)
    assert (game.outcome, game.places) == ((Closing.STOPPED, True), [1, 3])
    assert "placed last: left, and" in game.shown()
