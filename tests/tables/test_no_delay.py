"""However often players repeat what is not a move, the table does what is due when it is due."""

from random import Random

import pytest

from bot.tables import presence
from bot.tables.table import Status
from tests.support.pestering import IN_A_LOBBY, IN_A_MATCH, STEPS, pester
from tests.support.tables import quiet_toyon
from tests.support.timeline import AOI, BEN, HOUR, WEEK, Timeline

pytestmark = pytest.mark.parametrize("seed", range(8))


def pestered(game, seed, user_id, actions, seconds, until):
    return pester(
        Random(seed),
        actions,
        seconds,
        act=lambda action: game.do(action, user_id),
        wait=game.wait,
        until=lambda: until(game.table),
    )


async def test_the_deal_comes(seed):
    game = await Timeline.with_a_round_won(humans=3, pause_scale=1)
    assert await pestered(game, seed, AOI, IN_A_MATCH, 20, lambda table: table.question) == STEPS


@pytest.mark.parametrize("user_id", [AOI, BEN], ids=["their own", "another's"])
async def test_a_turn_runs_out(seed, user_id):
    game = Timeline.at(quiet_toyon())
    assert await pestered(game, seed, user_id, IN_A_MATCH, 90, lambda table: table.moves)


async def test_a_lobby_closes_within_the_hour(seed):
    game = Timeline.in_a_lobby(3)
    assert await pestered(game, seed, BEN, IN_A_LOBBY, HOUR, lambda table: table.closing)


async def test_a_lone_player_cannot_keep_a_channel_past_the_week_without_a_move(seed):
    game = Timeline.at(quiet_toyon(), humans=1)
    await game.leave(AOI)
    assert game.table.status is Status.PAUSED
    actions = presence.leave, presence.come_back
    assert await pestered(game, seed, AOI, actions, WEEK, lambda table: table.closing)
