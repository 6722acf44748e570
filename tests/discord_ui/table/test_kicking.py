from bot.tables.table import Status
from tests.support.players import Player, find, seat, standings, table_message
from tests.support.server import text
from tests.support.tables import stored, with_a_round_won


async def kick(player, other):
    question = (await player.slash("table kick", user=other.member)).response
    return (await player.member.click(question, label="Kick")).response


async def test_a_host_kicks_from_the_lobby_until_they_undo_it(server):
    aoi, ben, chika = await seat(server, "toyon", "Aoi", "Ben", "Chika", start=False)
    assert "Only the host" in text(await ben.slash("table kick", user=chika.member))
    assert "/table leave" in text(await aoi.slash("table kick", user=aoi.member))
    question = (await aoi.slash("table kick", user=ben.member)).response
    await ben.press("lobby.leave")  # which is no way round it
    done = (await aoi.member.click(question, label="Kick")).response
    await server.restart()
    assert "can't rejoin" in text(await ben.press("lobby.join"))
    await aoi.member.click(done, label="Let them back")
    await ben.press("lobby.join")
    assert (await stored(server)).humans == [aoi.id, chika.id, ben.id]


async def test_only_a_moderator_kicks_during_a_match_and_it_is_logged(server):
    aoi, ben = await with_a_round_won(server)
    mod = Player(server, "Mod", manage_messages=True, manage_guild=True)
    assert "Manage Messages" in text(await aoi.slash("table kick", user=ben.member))
    assert "don't have a seat" in text(await mod.slash("table kick", user=server.member("Dai")))
    await kick(mod, ben)
    assert "A moderator has given your seat" in ben.sees
    assert find(table_message(server), "table.back") == []
    forged = ben.forge(ben.hand, f"table.back:{(await stored(server)).id}")
    await server.env.settle()
    assert "can't rejoin" in text(forged)
    assert "**Mod** kicked **Ben**" in text(await mod.slash("mod log"))
    await aoi.stop()
    assert "🥉 🟦 **Ben**" in text(standings(server))


async def test_a_moderator_can_undo_a_kick_later(server):
    _, ben = await with_a_round_won(server)
    mod = Player(server, "Mod", manage_messages=True)
    await kick(mod, ben)
    again = (await mod.slash("table kick", user=ben.member)).response
    await mod.member.click(again, label="Let them back")
    await ben.press("table.back")
    assert ben.id in (await stored(server)).present


async def test_any_player_starts_once_the_host_has_been_idle_for_two_minutes(server):
    aoi, ben = await seat(server, "toyon", "Aoi", "Ben", start=False)
    await server.wait(100)
    await aoi.option("lobby.add")
    await server.wait(100)
    await ben.press("lobby.join")  # which accepts the computer, and is not the host's doing
    assert "you can start <t:" in text(await ben.press("lobby.start"))
    await server.restart(down_for=20)
    assert "Only the host" in text(await Player(server, "Dai").press("lobby.start"))
    await ben.press("lobby.start")
    assert (await stored(server)).status is Status.PLAYING
