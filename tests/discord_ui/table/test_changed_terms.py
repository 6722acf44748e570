"""A lobby whose terms change under its guests. The rules are in tests/tables/test_consent.py."""

from bot.league import themes
from bot.rules.contract import Birthday
from tests.support.players import Player, find, seat, standings, table_message
from tests.support.server import labels, text
from tests.support.tables import stored, with_a_round_won
from tests.support.themes import choose_option, store_theme


def mentions(server):
    return [message for message in server.messages() if message.ping_user_ids]


async def test_a_guest_is_told_once_and_start_waits_through_a_restart_until_they_accept(server):
    aoi, ben = await seat(server, "kinotake", "Aoi", "Ben", rounds=5, rated=False, start=False)
    await aoi.option("lobby.rated")
    (mention,) = mentions(server)
    await choose_option(aoi, "lobby.length", "1 round, 22 cards")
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
    await aoi.option("lobby.rated")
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


async def test_a_guest_is_notified_once_until_they_accept_and_the_mention_keeps_up(server):
    aoi, ben, chika = await seat(
        server, "kinotake", "Aoi", "Ben", "Chika", rated=False, start=False
    )

    async def notified_by_a_change():
        with server.requests() as made:
            await aoi.option("lobby.rated")
        posts = [r.json for r in made if r.method == "POST" and "<@" in str(r.json)]
        return [int(user) for post in posts for user in post["allowed_mentions"].get("users", ())]

    assert await notified_by_a_change() == [ben.id, chika.id]
    assert await notified_by_a_change() == []
    assert "back to what you accepted" in text(*mentions(server))
    await server.restart()
    assert await notified_by_a_change() == []
    (mention,) = mentions(server)
    assert "Stakes: casual → **rated**\n-# Deadline: <t:" in text(mention)
    assert labels(mention) == ["Accept", "Leave"]
    await Player(server, "Dai").press("lobby.accept", mention)
    assert len((await stored(server)).humans) == 3
    await chika.press("lobby.accept", mention)
    assert "Yet to accept: **Ben**\n" in text(table_message(server))
    assert await notified_by_a_change() == [chika.id]


async def test_start_notices_new_dates_in_the_theme_before_the_lobby_has_heard_of_them(server):
    aoi, ben = Player(server, "Aoi", japanese=True), Player(server, "Ben")
    await store_theme(server, aoi.member)
    await aoi.slash("toyon start", theme="Heroes")
    await ben.press("lobby.join")
    async with server.client.database.write() as session:
        await themes.refill(session, 1, [Birthday(f"x{n}", 12, 28) for n in range(60)])
    assert "には開始できます" in text(await aoi.press("lobby.start"))
    await ben.press("lobby.accept", *mentions(server))
    await aoi.press("lobby.start")
    assert (await stored(server)).state
