from tests.support.players import play, seat, standings, table_message
from tests.support.server import text
from tests.support.tables import outcomes, stored


async def test_a_casual_match_stays_in_the_history_alone_and_so_does_its_rematch(server):
    players = await seat(server, "kinotake", "Aoi", "Ben", rounds=1, deal=17, rated=False)
    assert "Casual" in text(table_message(server))
    assert "Casual" in players[0].sees
    await play(players)
    assert "casual match" in text(standings(server))
    assert "🏆" in text(standings(server))
    assert await outcomes(server) == [("finished", False)]
    assert "Casual" in text(await players[0].slash("history"))
    await players[1].press("rematch", standings(server))
    assert not (await stored(server)).terms.rated


async def test_the_host_changes_it_in_the_lobby_and_a_new_lobby_keeps_it(server):
    aoi, ben = await seat(server, "toyon", "Aoi", "Ben", start=False)
    assert "Rated" in text(table_message(server))
    await aoi.option("lobby.rated")
    await server.restart()
    await server.wait(16 * 60)
    await ben.press("rematch", standings(server))
    assert "Casual" in text(table_message(server))
    await ben.option("lobby.rated")
    await ben.press("lobby.start")
    assert "-# Rated\n" in text(table_message(server))
