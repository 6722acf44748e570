"""Leaving, pausing and replacing a table are no way round a loss."""

import pytest

from bot.tables import moderation, presence, stopping
from bot.tables.table import Closing, Status, Table
from tests.support.timeline import AOI, BEN, CHIKA, MINUTE, MODERATOR, WEEK, Timeline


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
    assert (stopping.is_ranked(game.table), game.places) == (True, [3, 1])


@pytest.mark.parametrize("returns_after", [85, 91], ids=["before the pause", "during it"])
async def test_returning_while_the_leader_sleeps_does_not_turn_the_tables(game, returns_after):
    await game.leave(AOI)
    await game.wait(returns_after)
    await game.do(presence.come_back, AOI)
    await aoi_plays_until_ben_has_lost_his_seat(game)
    await game.stop(AOI)
    assert (game.outcome, game.places) == ((Closing.STOPPED, True), [2, 1])


async def test_quitting_while_the_leader_has_timed_out_does_not_lock_them_out(game):
    await aoi_plays_until_ben_has_lost_his_seat(game)
    await game.leave(AOI)
    await game.do(presence.come_back, BEN)
    for _ in range(3):  # or the computer would have played most of his turns
        await game.move(BEN)
    await game.stop(BEN)
    assert (game.outcome, game.places) == ((Closing.STOPPED, True), [2, 1])


async def test_whoever_plays_on_with_a_returned_opponent_can_forfeit_again(walked_out):
    await walked_out.do(presence.come_back, AOI)
    await walked_out.move(BEN)
    await walked_out.leave(BEN)
    await walked_out.stop(AOI)
    assert walked_out.places == [1, 3]


async def test_once_both_are_back_nobody_forfeits(walked_out):
    for user_id in (BEN, AOI):
        await walked_out.do(presence.come_back, user_id)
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


async def test_kicking_the_last_player_leaves_the_others_their_places():
    game = await Timeline.with_a_round_won(humans=3)
    await game.leave(AOI, BEN)
    await game.do(moderation.kick, MODERATOR, True, CHIKA)
    await game.do(presence.come_back, BEN)
    await game.leave(BEN)
    await game.stop(AOI)
    assert "🏆 **Ben** wins" in game.shown()
