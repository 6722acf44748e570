import pytest

from bot.tables.table import Status
from tests.support.players import Player, find, newest, standings, table_message
from tests.support.server import text
from tests.support.tables import moves, outcomes, quiet_toyon, sit, stored, with_a_round_won


@pytest.fixture
async def players(server):
    return await with_a_round_won(server, humans=3)


async def stop(*players):
    for player in players:
        answer = await player.stop()
    return answer


async def test_a_minority_stops_nothing_and_can_withdraw(server):
    aoi, ben, _ = await sit(server, quiet_toyon())
    assert "2 more" in text(await stop(aoi, aoi))
    assert "welcome to watch" in text(await stop(Player(server, "Dai")))
    await aoi.press("table.play_on")
    await stop(ben)
    assert (await stored(server)).status is Status.PLAYING


async def test_with_no_round_finished_everyone_closes_the_table_and_no_match_is_kept(server):
    aoi, ben, chika = await sit(server, quiet_toyon())
    await stop(aoi, chika)
    await ben.confirm(await ben.press("table.stop"))
    assert server.messages() == [standings(server)]
    assert await outcomes(server) == []
    assert "this match is not kept" in text(standings(server))
    await aoi.press("rematch", standings(server))
    assert (await stored(server)).terms.game == "toyon"


async def test_a_majority_stops_play_at_once_and_the_last_player_can_have_it_ranked(
    server, players
):
    aoi, ben, chika = players
    player = next(player for player in players if player.is_asked)
    late, made = player.delayed(player.hand, find(player.hand, "hand.move")[0]), await moves(server)
    await stop(aoi, ben)
    late()
    await server.wait(59)
    assert await moves(server) == made
    assert "already has a table" in text(await Player(server, "Dai").slash("toyon start"))
    await chika.confirm(await chika.press("table.rank"))
    assert await outcomes(server) == [("stopped", True)]


async def test_a_late_press_to_stop_does_not_agree_to_rank_but_the_command_does(server):
    aoi, ben, chika, dai, emi = await sit(server, quiet_toyon(5), points=((2, 0, 0, 0, -2),))
    offered = await dai.more()
    late = [dai.delayed(offered, find(offered, "table.stop")[0])]
    await stop(aoi)
    offered = await dai.more()
    late.append(dai.delayed(offered, find(offered, "table.agree")[0]))
    await stop(ben, chika)
    answers = [click() for click in late]
    await server.env.settle()
    assert [text(answer) for answer in answers] == ["The match has been stopped."] * 2
    await stop(emi)
    assert (await stored(server)).stop_votes == (aoi.id, ben.id, chika.id, emi.id)


async def test_the_last_player_can_refuse_to_have_it_ranked(server, players):
    aoi, ben, chika = players
    await stop(aoi, ben)
    assert "for the others to say" in text(await aoi.press("table.play_on"))
    assert "already has a table" in text(await aoi.slash("toyon start"))
    assert "would not be ranked" in text(await chika.slash("toyon start"))
    question = await chika.slash("table leave")
    assert "would not be ranked" in text(question)
    assert (await stored(server)).status is Status.STOPPING
    await chika.confirm(await chika.press("table.play_on", table_message(server)))
    assert await outcomes(server) == [("stopped", False)]
    assert "2 pts" in text(standings(server))


async def test_members_who_left_the_server_have_no_vote(server, players):
    aoi, ben, chika = players
    server.guild.remove_member(ben.member)
    server.guild.remove_member(chika.member)
    await stop(aoi)
    assert await outcomes(server) == [("stopped", True)]
    assert "🏆 **Aoi** wins" in text(standings(server))


async def test_a_vote_that_would_end_the_match_asks_again_if_the_outcome_changes(server, players):
    aoi, ben, chika = players
    await stop(aoi)
    assert "only if Chika then agreed" in text(await ben.slash("table stop"))
    await chika.leave()
    await ben.press("table.end", newest(server.messages(ben.member), "table.end"))
    question = newest(server.messages(ben.member), "table.end")
    assert "with Chika placed last" in text(question)
    assert await outcomes(server) == [(None, False)]
    await ben.press("table.end", question)
    assert await outcomes(server) == [("stopped", True)]
