"""Leaving, pausing and replacing a table are no way round a loss."""

import pytest
from sqlalchemy import select

from bot.storage.models.league import Seat
from bot.tables.table import Status
from tests.support.players import Player, find, play, standings, table_message
from tests.support.server import labels, text
from tests.support.tables import outcomes, quiet_toyon, rows, sit, stored, with_a_round_won

WEEK = 7 * 24 * 60 * 60


@pytest.fixture
async def walked_out(server):
    """Ben leads. Aoi has left, and he has missed one clock."""
    aoi, ben = await with_a_round_won(server)
    await aoi.slash("table leave")
    await server.wait(91)
    assert (await stored(server)).status is Status.PAUSED
    return aoi, ben


async def places(server):
    return await rows(server, select(Seat.place).where(Seat.user_id > 0).order_by(Seat.seat))


async def replace(player):
    return await player.member.click(
        (await player.slash("kinotake start")).response, label="End it and open mine"
    )


@pytest.mark.parametrize("how", ["replaced", "expires", "stopped", "deleted", "both leave"])
async def test_whoever_left_first_is_last_however_the_table_closes(server, walked_out, how):
    aoi, ben = walked_out
    await server.restart()
    match how:
        case "replaced":
            await server.wait(15 * 60)
            await replace(aoi)
        case "expires":
            await server.wait(WEEK)
        case "stopped":
            await ben.slash("table stop")
        case "deleted":
            server.env.backend.delete_channel(server.channel.id)
            await server.env.settle()
        case "both leave":
            await ben.slash("table leave")
            await aoi.slash("table stop")
    assert ((await outcomes(server))[0][1], await places(server)) == (True, [3, 1])


@pytest.mark.parametrize("returns_after", [85, 91], ids=["before the pause", "during it"])
async def test_returning_while_the_leader_sleeps_does_not_turn_the_tables(server, returns_after):
    aoi, _ = await with_a_round_won(server)
    await aoi.slash("table leave")
    await server.wait(returns_after)
    await aoi.press("table.back")
    while not (await stored(server)).seats[1].away:
        await (aoi.move() if aoi.is_asked else server.wait(90))
    await aoi.slash("table stop")
    assert (await outcomes(server), await places(server)) == ([("stopped", True)], [2, 1])


async def test_quitting_while_the_leader_has_timed_out_does_not_lock_them_out(server):
    aoi, ben = await with_a_round_won(server)
    while not (await stored(server)).seats[1].away:
        await (aoi.move() if aoi.is_asked else server.wait(90))
    await aoi.slash("table leave")
    await ben.press("table.back")
    await play([ben], moves=3)  # or the computer would have played most of his turns
    await ben.slash("table stop")
    assert (await outcomes(server), await places(server)) == ([("stopped", True)], [2, 1])


async def test_whoever_plays_on_with_a_returned_opponent_can_forfeit_again(server, walked_out):
    aoi, ben = walked_out
    await aoi.press("table.back")
    await ben.slash("table hand")
    await ben.move()
    await ben.slash("table leave")
    await aoi.slash("table stop")
    assert await places(server) == [1, 3]


async def test_once_both_are_back_nobody_forfeits(server, walked_out):
    for player in reversed(walked_out):
        await player.slash("table hand")
        await player.press("table.back", player.hand)
    for player in walked_out:
        await player.slash("table stop")
    assert "placed last" not in text(standings(server))
    assert await outcomes(server) == [("stopped", True)]


async def test_a_moderator_can_still_stop_it_unranked_which_is_said_and_logged(server, walked_out):
    mod = Player(server, "Mod", manage_messages=True, manage_guild=True)
    await mod.slash("table stop")
    assert await outcomes(server) == [("stopped", False)]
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
        forged = player.forge(answer._message, f"open.over:{table_id}:toyon:target=5:easy:fast:0")
        await server.env.settle()
        assert "Only its last player" in text(forged)
    for player in (ben, Player(server, "Mod", manage_messages=True)):
        question = (await player.slash("kinotake start")).response
        assert "with Aoi placed last" in text(question)
    assert (await stored(server)).id == table_id
    await player.member.click(question, label="End it and open mine")
    assert (await stored(server)).host == player.id


@pytest.mark.parametrize("button", ["practice:toyon", "rematch:toyon:target=5:easy:fast:0"])
async def test_no_button_replaces_a_paused_table_without_asking(server, walked_out, button):
    await server.wait(15 * 60)
    dai = Player(server, "Dai")
    question = dai.forge((await dai.slash("help")).response._message, button)
    await server.env.settle()
    assert (await stored(server)).status is Status.PAUSED
    await dai.member.click(question.response, label="End it and open mine")
    table, is_practice = await stored(server), button.startswith("practice")
    assert (table.host, table.state is not None) == (dai.id, is_practice)
    assert table.terms.rated != is_practice


async def test_a_confirmation_does_not_end_a_match_that_has_been_resumed(server, walked_out):
    _, ben = walked_out
    question = (await ben.slash("kinotake start")).response
    await ben.press("table.back")
    answer = await ben.member.click(question, label="End it and open mine")
    assert "already has a table" in text(answer)


async def test_resuming_and_leaving_again_renews_neither_the_protection_nor_the_week(server):
    (aoi,) = await sit(server, quiet_toyon(), humans=1)
    await aoi.slash("table leave")
    closes = (await stored(server)).deadline
    await server.wait(15 * 60)
    await aoi.press("table.back")
    await aoi.slash("table leave")
    assert (await stored(server)).deadline == closes
    assert find(await Player(server, "Dai").slash("toyon start"), "open.over")


async def test_players_who_have_left_cannot_outvote_those_present(server):
    aoi, ben, chika, dai, _ = await sit(server, quiet_toyon(5))
    for player in (aoi, ben):
        await player.slash("table stop")
        await player.slash("table leave")
    await chika.slash("table leave")
    assert "Take your seat back to vote" in text(await chika.slash("table stop"))
    await dai.slash("table stop")
    assert ((await stored(server)).status, (await stored(server)).stop_votes) == (
        Status.PLAYING,
        (dai.id,),
    )


async def test_two_losers_cannot_stop_the_match_unranked_while_the_leader_sleeps(server):
    aoi, _, chika = await with_a_round_won(server, humans=3)
    for player in (aoi, chika):
        await player.slash("table stop")
    assert await outcomes(server) == [("stopped", True)]


async def test_whoever_asked_to_stop_cannot_then_keep_it_from_being_ranked(server):
    aoi, ben, chika = await with_a_round_won(server, humans=3)
    for player in (aoi, ben):
        await player.slash("table stop")
    assert "for the others to say" in text(await aoi.press("table.play_on"))
    assert "for the others to say" in text(await aoi.slash("table leave"))
    assert "already has a table" in text(await aoi.slash("toyon start"))
    await chika.press("table.stop")
    assert await outcomes(server) == [("stopped", True)]
