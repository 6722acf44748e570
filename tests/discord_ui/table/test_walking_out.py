"""Leaving, pausing and replacing a table are no way round a loss."""

import pytest
from sqlalchemy import select

from bot.storage.models.league import Seat
from bot.tables.table import Status
from tests.support.players import Player, standings, table_message
from tests.support.server import DAY, labels, text
from tests.support.tables import outcomes, rows, stored, with_a_round_won


@pytest.fixture
async def walked_out(server):
    """Ben leads. Aoi has left, and he has missed one clock."""
    aoi, ben = await with_a_round_won(server)
    await aoi.leave()
    await server.wait(91)
    assert (await stored(server)).status is Status.PAUSED
    return aoi, ben


async def places(server):
    return await rows(server, select(Seat.place).where(Seat.user_id > 0).order_by(Seat.seat))


async def replace(player):
    return await player.member.click(
        (await player.slash("kinotake start")).response, label="End it and open mine"
    )


@pytest.mark.parametrize("how", ["replaced", "expires", "deleted"])
async def test_whoever_left_first_is_stored_as_last_even_after_a_restart(server, walked_out, how):
    await server.restart()
    if how == "replaced":
        await server.wait(15 * 60)
        await replace(walked_out[0])
    elif how == "expires":
        await server.wait(7 * DAY)
    else:
        server.env.backend.delete_channel(server.channel.id)
        await server.env.settle()
    assert ((await outcomes(server))[0][1], await places(server)) == (True, [3, 1])


async def test_a_moderators_stop_leaves_it_ranked_and_is_said_and_logged(server, walked_out):
    mod = Player(server, "Mod", manage_messages=True, manage_guild=True)
    assert "is ranked on the totals so far" in text(await mod.stop())
    assert (await outcomes(server), await places(server)) == ([("stopped", True)], [3, 1])
    assert "A moderator stopped" in text(standings(server))
    assert "**Mod** stopped a table" in text(await mod.slash("mod log"))


async def test_the_pause_says_why_and_is_protected_for_fifteen_minutes(server, walked_out):
    aoi, ben = walked_out
    paused = text(table_message(server))
    assert "because **Ben** ran out of time" in paused
    assert "can replace it" in paused
    table_id, stranger = (await stored(server)).id, Player(server, "Dai")
    for player in (aoi, stranger):
        answer = (await player.slash("kinotake start")).response
        assert ("**Aoi**, **Ben**" in text(answer), labels(answer)) == (True, ["Open in a thread"])
        forged = player.forge(answer._message, f"open.over:{table_id}:1:toyon:target=5:easy:fast:0")
        await server.env.settle()
        assert "only its last player" in text(forged)
    for player in (ben, Player(server, "Mod", manage_messages=True)):
        question = (await player.slash("kinotake start")).response
        assert "with Aoi placed last" in text(question)
    assert (await stored(server)).id == table_id
    await player.member.click(question, label="End it and open mine")
    assert (await stored(server)).host == player.id


async def test_no_button_replaces_a_paused_table_without_asking(server, walked_out):
    await server.wait(15 * 60)
    dai, button = Player(server, "Dai"), "rematch:toyon:target=5:easy:fast:0"
    question = dai.forge((await dai.slash("help")).response._message, button)
    await server.env.settle()
    assert (await stored(server)).status is Status.PAUSED
    await dai.member.click(question.response, label="End it and open mine")
    table = await stored(server)
    assert (table.host, table.state, table.terms.rated) == (dai.id, None, True)


async def test_a_confirmation_does_not_end_a_match_that_has_been_resumed(server, walked_out):
    _, ben = walked_out
    question = (await ben.slash("kinotake start")).response
    await ben.press("table.back")
    answer = await ben.member.click(question, label="End it and open mine")
    assert "already has a table" in text(answer)


async def test_a_leader_who_left_first_is_told_and_is_rated_last_after_resuming(server):
    aoi, ben = await with_a_round_won(server)
    question = await ben.slash("table leave")
    assert "Leaving places you last" in text(question)
    assert ben.id in (await stored(server)).present
    assert "You left, so you are placed last" in text(await ben.confirm(question))
    assert "You keep your points" in text(await aoi.slash("table leave"))
    await server.restart()
    assert "until **Aoi** comes back" in text(await ben.press("table.back"))
    assert "Only the players who stay" in text(await ben.stop())
    await aoi.stop()
    assert "play did not go on with them · rating 963" in text(standings(server))
    assert await places(server) == [1, 3]
