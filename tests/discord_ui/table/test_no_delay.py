"""However often players repeat what is not a move, the table does what is due when it is due."""

import asyncio
import random
from contextlib import suppress
from functools import partial

import pytest

from bot.computer.thinker import Thinker
from bot.rules.contract import Refusal
from bot.tables import lobby, presence, stopping
from bot.tables.table import Status
from tests.support.players import seat
from tests.support.tables import direct_for, quiet_toyon, sit, stored

IN_A_MATCH = (
    presence.leave,
    presence.come_back,
    partial(stopping.vote, moderator=False),
    stopping.withdraw,
)
IN_A_LOBBY = (
    lobby.add_computer,
    lobby.remove_computer,
    lobby.leave,
    partial(lobby.join, name="Ben"),
    partial(lobby.set_rated, rated=False),
    partial(lobby.set_length, length=5),
    stopping.withdraw,
)
THINKING = 3
STEPS = 12


@pytest.fixture
def chance(request):
    return random.Random(request.param)


def seeds(test):
    return pytest.mark.parametrize("chance", range(4), indirect=True)(test)


async def pester(server, chance, player, actions, seconds, until):
    """Act at random, and give the seconds that it took for the table to get on, or None."""
    tables, table_id = server.client.tables, (await stored(server)).id
    for step in range(1, STEPS + 1):
        for action in chance.choices(actions, k=chance.randint(1, 3)):
            with suppress(Refusal), server.env._bot_scope():
                await tables.update(table_id, action, player.id)
        await server.wait(seconds / STEPS + 0.001)
        if until(tables.in_channel(server.channel.id)):
            return step
    return None


@seeds
async def test_the_deal_comes(server, chance):
    server.settings.pause_scale = 1
    aoi, ben, _ = await sit(server, direct_for(1))
    await aoi.tap("play.0")
    await ben.tap("claim")
    assert await pester(server, chance, aoi, IN_A_MATCH, 20, lambda table: table.question) == STEPS


@seeds
@pytest.mark.parametrize("whose", ["their own", "another's"])
async def test_a_turn_runs_out(server, chance, whose, slow_thinking):
    aoi, ben, _ = await sit(server, quiet_toyon())
    player = aoi if whose == "their own" else ben
    # At worst the computer has begun to think for them just before their time runs out.
    assert await pester(server, chance, player, IN_A_MATCH, 90 + 2 * THINKING, lambda t: t.moves)


@seeds
async def test_a_computer_finishes_thinking(server, chance, slow_thinking):
    _, ben, _ = await sit(server, quiet_toyon(4, turn=3), humans=3)
    assert await pester(server, chance, ben, IN_A_MATCH, THINKING, lambda table: table.moves)


@seeds
async def test_a_lobby_closes_within_the_hour(server, chance):
    _, ben, _ = await seat(server, "toyon", "Aoi", "Ben", "Chika", start=False)
    assert await pester(server, chance, ben, IN_A_LOBBY, 3600, lambda table: table is None)


@seeds
async def test_a_lone_player_cannot_keep_a_channel_past_the_week_without_a_move(server, chance):
    (aoi,) = await sit(server, quiet_toyon(), humans=1)
    await aoi.slash("table leave")
    assert (await stored(server)).status is Status.PAUSED
    actions, week = (presence.leave, presence.come_back), 7 * 24 * 3600
    assert await pester(server, chance, aoi, actions, week, lambda table: table is None)


@pytest.fixture
def slow_thinking(monkeypatch):
    choose = Thinker.choose

    async def slowly(*arguments):
        await asyncio.sleep(THINKING)
        return await choose(*arguments)

    monkeypatch.setattr(Thinker, "choose", slowly)
