"""The edges of the players' birthday lists, from the deal to the standings."""

from itertools import combinations

import pytest
from sqlalchemy import select

from bot.discord_ui.games.rating_notes import rating_notes
from bot.league.ratings import RatingChange
from bot.locales import language
from bot.rosters import lists
from bot.rules.contract import Birthday
from bot.storage.models.league import Seat
from tests.support.birthdays import Fan
from tests.support.players import play, seat, standings
from tests.support.server import text
from tests.support.tables import rows, stored
from tests.support.themes import store_theme

PAIRS_OF_SIX = [Birthday("Miku", *date) for date in combinations((3, 4, 5, 6, 7, 10), 2)]


async def test_the_standings_say_that_the_lists_at_the_deal_changed_the_ratings(server):
    players = aoi, ben = await seat(server, "toyon", "Aoi", "Ben", start=False)
    async with server.client.database.write() as session:
        await lists.add(session, aoi.member.id, PAIRS_OF_SIX)
    await aoi.press("lobby.start")
    async with server.client.database.write() as session:
        await lists.clear(session, aoi.member.id)
    await server.restart()
    while not (await stored(server)).points:
        await play(players, moves=1)
    await aoi.stop()
    await ben.stop()

    strong, ordinary = await rows(server, select(Seat).order_by(Seat.seat))
    assert strong.edge > ordinary.edge + 0.5
    assert strong.rating_after not in (1069, 963)
    for rated, note in ((strong, "their stronger list"), (ordinary, "their weaker list")):
        shown = text(standings(server)).splitlines()
        assert any(f"rating {rated.rating_after} " in line and note in line for line in shown)


@pytest.mark.parametrize("advantage", [-1.5, 1.5])
def test_after_a_forfeit_the_note_claims_no_allowance(advantage):
    change = RatingChange(1000, 963, advantage, after_forfeit=True)
    assert rating_notes(change, language("en"))[1:] == ["after a forfeit, lists can only lower it"]


@pytest.mark.parametrize(("game", "options"), [("toyon", {"theme": "heroes"}), ("kinotake", {})])
async def test_a_theme_and_kinotake_have_no_edges(server, game, options):
    await store_theme(server, Fan(server, "Mio").member)
    await seat(server, game, "Aoi", "Ben", **options)
    assert (await stored(server)).terms.rated
    assert set(await rows(server, select(Seat.edge))) == {None}
