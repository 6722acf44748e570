"""A lobby's private Options. What each person is offered is in screens/test_lobby.py."""

from bot.tables import consent
from tests.support.players import seat, table_message
from tests.support.server import labels, text
from tests.support.tables import stored


async def test_options_are_redrawn_and_accept_no_terms_that_they_did_not_show(server):
    aoi, ben = await seat(server, "toyon", "Aoi", "Ben", rated=False, start=False)
    aois = await aoi.options()
    await aoi.press("lobby.rated", aois)
    assert "Make it casual" in labels(aois)
    assert "Rated" in text(table_message(server))

    await aoi.press("lobby.leave")
    for route in ("lobby.rated", "lobby.rules", "lobby.call", "lobby.add"):
        assert text(await aoi.press(route, aois)) == "Only the host can do that."
    bens = await ben.options()
    await ben.press("lobby.accept", bens)
    assert (consent.awaited(await stored(server)), "Accept" in labels(bens)) == ([], False)

    await aoi.press("lobby.join")
    await ben.press("lobby.rated", bens)
    await ben.press("lobby.leave")
    await aoi.press("lobby.add", aois)
    table = await stored(server)
    assert (len(table.seats), consent.awaited(table)) == (1, [aoi.id])
    assert "rated → **casual**" in text(aois)
    await aoi.press("lobby.add", aois)
    table = await stored(server)
    assert (len(table.seats), consent.awaited(table)) == (2, [])
