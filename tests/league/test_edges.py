"""Ratings that allow for the birthday lists."""

import json

from bot.league import moderation
from bot.league.counting import rebuild
from bot.league.export import export_user
from bot.league.mod_log import Request
from bot.league.ratings import RatingChange
from bot.tables.export import own_part
from tests.support.matches import GUILD, NOVEMBER, everything, finish


async def test_a_win_with_a_stronger_list_earns_little(database):
    changes = await finish(database, {1: 5, 2: 0}, edges=[1.5, -0.5])
    assert changes == {0: RatingChange(1000, 1029, 2), 1: RatingChange(1000, 1000, -2)}


async def test_a_weak_list_does_not_make_walking_out_cheap(database):
    changes = await finish(database, {1: 5, 2: 3}, edges=[-1.5, 0], forfeits=[0])
    assert changes[0] == RatingChange(1000, 963, -1.5, after_forfeit=True)
    assert changes[1].after < 1069


async def test_a_weak_list_does_not_make_an_opponents_forfeit_worth_more(database):
    left = await finish(database, {1: 3, 2: 5}, edges=[-1.5, 0], forfeits=[1])
    stayed = await finish(database, {3: 5, 4: 3}, edges=[-1.5, 0])
    assert (left[0].after, stayed[0].after) == (1069, 1102)
    assert left[1].after == stayed[1].after < 963


async def test_a_computers_forfeit_leaves_the_edges_in_force(database):
    changes = await finish(database, {1: 5, 2: 3, "normal": 0}, edges=[-1.5, 0, 0], forfeits=[2])
    assert changes[0] == RatingChange(1000, 1102, -1.5)


async def test_a_computers_list_changes_no_rating(database):
    changes = await finish(database, {1: 5, "normal": 3, 2: 0}, edges=[0.3, 2, 0.3])
    assert changes == {0: RatingChange(1000, 1069), 2: RatingChange(1000, 963)}


async def test_a_void_that_is_undone_and_a_rebuild_give_the_same_ratings(database):
    await finish(database, {1: 5, 2: 0})
    await finish(database, {1: 5, 2: 2, 3: 2}, edges=[0.85, -0.2, 0.05])
    await finish(database, {3: 5, 2: 2, 1: 4}, edges=[0.1, -1.5, 0.85], forfeits=[2])
    before = await everything(database)
    for request_id, voided in enumerate((True, False), 1):
        async with database.write() as session:
            request = Request(request_id, GUILD, 9, "Mio", NOVEMBER)
            await moderation.set_voided(session, request, before["matches"][1].id, voided)
        await rebuild(database)
        after = await everything(database)
        for table in ("seats", "standings"):
            assert (after[table] == before[table]) is not voided


async def test_an_export_has_the_players_own_edge(database):
    await finish(database, {1: 5, 2: 0}, edges=[0.85, -0.2])
    (file,) = [file async for file in export_user(database, 2, 10**6, own_part)]
    assert [match["edge"] for match in json.loads(file.data)["matches"]] == [-0.2]
    assert b"0.85" not in file.data
