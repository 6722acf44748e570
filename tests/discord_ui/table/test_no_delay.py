"""A live table's timer is not put off by what is not a move, even while a computer thinks."""

import asyncio
from random import Random

import pytest

from bot.computer.thinker import Thinker
from tests.support.pestering import IN_A_MATCH, STEPS, pester
from tests.support.tables import direct_for, quiet_toyon, sit

THINKING = 3
seeds = pytest.mark.parametrize("seed", range(4))


def pestered(server, seed, player, seconds, until):
    tables = server.client.tables
    table_id = tables.in_channel(server.channel.id).id

    def act(action):
        return server.in_the_bot(tables.update(table_id, action, player.id))

    def has_got_on():
        return until(tables.get(table_id))

    return pester(Random(seed), IN_A_MATCH, seconds, act=act, wait=server.wait, until=has_got_on)


async def test_the_deal_comes(server):
    server.settings.pause_scale = 1
    aoi, ben, _ = await sit(server, direct_for(1))
    await aoi.tap("play.0")
    await ben.tap("claim")
    assert await pestered(server, 0, aoi, 20, lambda table: table.question) == STEPS


@seeds
async def test_a_turn_runs_out_however_often_its_player_leaves(server, seed, slow_thinking):
    aoi, _, _ = await sit(server, quiet_toyon())
    # At worst the computer has begun to think for them just before their time runs out.
    assert await pestered(server, seed, aoi, 90 + 2 * THINKING, lambda table: table.moves)


@seeds
async def test_a_computer_finishes_thinking(server, seed, slow_thinking):
    _, ben, _ = await sit(server, quiet_toyon(4, turn=3), humans=3)
    assert await pestered(server, seed, ben, THINKING, lambda table: table.moves)


@pytest.fixture
def slow_thinking(monkeypatch):
    choose = Thinker.choose

    async def slowly(*arguments):
        await asyncio.sleep(THINKING)
        return await choose(*arguments)

    monkeypatch.setattr(Thinker, "choose", slowly)
