"""Tables while a computer is thinking."""

import asyncio

import pytest

from bot.computer.thinker import Thinker
from bot.league.counting import rebuild
from tests.support.matches import everything, stored_record
from tests.support.players import play, seat, standings
from tests.support.server import text
from tests.support.tables import lay, moves, quiet_toyon, sit, stored


@pytest.fixture
def slow_thinking(monkeypatch):
    """Every computer move takes a minute of the server's time."""
    choose = Thinker.choose

    async def slowly(*arguments):
        await asyncio.sleep(60)
        return await choose(*arguments)

    monkeypatch.setattr(Thinker, "choose", slowly)


async def test_a_move_for_a_question_that_has_passed_is_dropped(server, slow_thinking):
    state = quiet_toyon(4, dates={0: "9/13", 1: "9/13", 2: "9/13", 3: "10/10"}, holding=(3,))
    aoi, ben, _chika, dai = await sit(server, state)
    await ben.leave()
    await aoi.tap("draw")
    await dai.tap("claim")  # while the computer is thinking about Ben's turn
    await server.wait(61)
    assert (await moves(server))[:2] == [(0, "player"), (3, "player")]
    assert (await stored(server)).points[0] == (0, 0, 0, 1)


async def test_thinking_holds_up_neither_its_own_table_nor_another(server, slow_thinking):
    elsewhere = server.guild.create_text_channel("elsewhere")
    others = await lay(server, quiet_toyon(), channel=elsewhere)
    (aoi,) = await lay(server, quiet_toyon(), humans=1)
    await server.restart()
    for player in (aoi, *others):
        await player.slash("table hand")
    await aoi.tap("draw")
    await others[0].tap("draw")
    assert others[1].is_asked
    assert (await aoi.leave()).acknowledged
    await server.wait(61)
    assert await moves(server) == [(0, "player"), (0, "player")]


async def test_a_match_in_which_hard_could_not_move_counts_as_against_normal(server, caplog):
    """The tests' bot has no search workers."""
    players = await seat(server, "kinotake", "Aoi", level="hard", rounds=1, deal=17)
    await play(players, moves=1)
    table = await stored(server)
    assert table.hard_fell_back
    await server.restart()
    await play(players)
    assert caplog.text.count("Hard could not move") == 1
    assert "counts as against normal" in text(standings(server))
    database = server.client.database
    record = await stored_record(database, table.id, server.guild.id)
    assert [player.get("level") for player in record["players"]] == [None, "normal", "normal"]
    for _ in ("as counted", "as rebuilt"):
        assert [row.board for row in (await everything(database))["standings"]] == ["normal"]
        await rebuild(database)
    await players[0].press("rematch", standings(server))
    assert (await stored(server)).terms.level == "hard"
