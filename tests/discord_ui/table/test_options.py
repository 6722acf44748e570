"""A lobby's private Options. What each person is offered is in screens/test_lobby.py."""

from bot.tables import consent
from tests.support.players import seat, table_message
from tests.support.server import labels, text
from tests.support.tables import stored


async def test_options_are_redrawn_and_accept_no_terms_that_they_did_not_show(server):
    aoi, ben = await seat(server, "toyon", "Aoi", "Ben", rated=False, start=False)
    bens, aois = await ben.options(), await aoi.options()
    await aoi.press("lobby.rated", aois)
    assert "Make it casual" in labels(aois)
    assert "Rated" in text(table_message(server))

    await ben.press("lobby.add", bens)
    table = await stored(server)
    assert (len(table.seats), consent.awaited(table)) == (2, [ben.id])
    assert "casual → **rated**" in text(bens)

    await ben.press("lobby.add", bens)
    table = await stored(server)
    assert (len(table.seats), consent.awaited(table)) == (3, [aoi.id])
    aois = await aoi.options()
    await aoi.press("lobby.accept", aois)
    assert (consent.awaited(await stored(server)), "Accept" in labels(aois)) == ([], False)

    await aoi.press("lobby.leave")
    for route in ("lobby.rated", "lobby.rules", "lobby.call"):
        assert text(await aoi.press(route, aois)) == "Only the host can do that."
    assert "House rules" in labels(await ben.options())
