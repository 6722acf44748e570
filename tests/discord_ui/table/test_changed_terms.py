"""A lobby whose terms change under its guests. The rules are in tests/tables/test_consent.py."""

from simcord.results import ResponseMessage

from tests.support.players import Player, find, seat, standings, table_message
from tests.support.server import labels, text
from tests.support.tables import stored, with_a_round_won


def mentions(server):
    return [message for message in server.messages() if message.ping_user_ids]


async def test_a_guest_is_told_once_and_start_waits_through_a_restart_until_they_accept(server):
    aoi, ben = await seat(server, "kinotake", "Aoi", "Ben", rounds=5, rated=False, start=False)
    await aoi.press("lobby.rated")
    (mention,) = mentions(server)
    await aoi.member.select(ResponseMessage(server.env, table_message(server)), ["1"])
    await server.restart()
    assert "not everyone has accepted" in text(await aoi.press("lobby.start"))
    lobby = table_message(server)
    assert "Stakes: casual → **rated**\nLength: 5 rounds, 22 cards → **1 round," in text(lobby)
    assert labels(lobby)[:3] == ["Join / Accept", "Leave", "Start"]
    assert (mentions(server), list(mention.ping_user_ids)) == ([mention], [ben.id])
    assert "The terms have changed" in text(await ben.slash("table list"))
    await ben.press("lobby.join")
    assert mentions(server) == []
    await aoi.press("lobby.start")
    assert (await stored(server)).state


async def test_a_join_that_was_pressed_before_a_change_can_leave_from_its_mention(server):
    (aoi,) = await seat(server, "toyon", "Aoi", rated=False, start=False)
    ben, lobby = Player(server, "Ben"), table_message(server)
    arrive = ben.delayed(lobby, find(lobby, "lobby.join")[0])
    await aoi.press("lobby.rated")
    arrive()
    await server.env.settle()
    assert "not everyone has accepted" in text(await aoi.press("lobby.start"))
    await ben.press("lobby.leave", *mentions(server))
    assert ((await stored(server)).humans, mentions(server)) == ([aoi.id], [])


async def test_rematch_agrees_only_to_the_terms_of_the_last_match(server):
    aoi, ben = await with_a_round_won(server)
    for player in (aoi, ben):
        await player.stop()
    ended = standings(server)
    await aoi.slash("toyon start", clock="fast")
    await ben.press("rematch", ended)
    assert "90 seconds a turn → **fast" in text(table_message(server))
    assert "not everyone has accepted" in text(await aoi.press("lobby.start"))
