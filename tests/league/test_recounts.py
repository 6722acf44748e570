"""A recount must leave the figures as if what it leaves out had never been played."""

import random
from datetime import timedelta
from itertools import count

import pytest
from sqlalchemy import text

from bot.league import boards, counting, moderation
from bot.league.counting import rebuild
from bot.league.mod_log import Request
from bot.league.seasons import AlreadyEnded, all_seasons
from bot.storage.address import address
from bot.storage.database import Database
from bot.storage.engines import Use, transaction
from bot.storage.models.league import Match, Standing
from bot.storage.schema import migrate
from tests.support.matches import GUILD, NOVEMBER, everything, finish

CONTROL = GUILD + 1
SUMMER, WINTER = NOVEMBER - timedelta(days=90), NOVEMBER + timedelta(days=90)
REQUEST_IDS = count(1)


def some_matches(how_many, seed=0):
    chance = random.Random(seed)
    return [
        {user_id: chance.randint(0, 3) for user_id in chance.sample(range(1, 7), 3)}
        for _ in range(how_many)
    ]


async def moderate(database, change, *arguments, at=NOVEMBER):
    async with database.write() as session:
        return await change(session, Request(next(REQUEST_IDS), GUILD, 99, "Mio", at), *arguments)


async def recount(database, batches=1000):
    for _ in range(batches):
        async with database.write() as session:
            if not await counting.recount_some(session, GUILD, matches=2):
                return


async def figures(database, guild_id=GUILD, tables=counting.TABLES):
    stored = await everything(database, tables)
    return {
        name: [row._asdict() | {"guild_id": 0} for row in rows if row.guild_id == guild_id]
        for name, rows in stored.items()
    }


async def match_ids(database):
    return [m.id for m in (await everything(database, [Match]))["matches"] if m.guild_id == GUILD]


async def test_a_void_counts_for_nothing_even_if_matches_end_during_the_recount(database):
    for guild_id in (GUILD, CONTROL):
        await finish(database, {1: 5, 2: 0}, at=SUMMER, guild_id=guild_id)
    for number, totals in enumerate(some_matches(8)):
        for guild_id in (GUILD, CONTROL) if number != 2 else (GUILD,):
            await finish(database, totals, guild_id=guild_id)
    assert await moderate(database, moderation.set_voided, (await match_ids(database))[3], True)
    for totals in some_matches(10, seed=1):
        await recount(database, batches=2)
        for guild_id in (GUILD, CONTROL):
            await finish(database, totals, guild_id=guild_id)
    await recount(database)
    assert await figures(database) == await figures(database, CONTROL)


async def test_undoing_a_void_halfway_through_its_recount_restores_everything(database):
    for totals in some_matches(8):
        await finish(database, totals)
    before, match_id = await figures(database), (await match_ids(database))[0]
    for voided, changes in ((True, True), (True, False), (False, True)):
        assert await moderate(database, moderation.set_voided, match_id, voided) == changes
        await recount(database, batches=1)
    await recount(database)
    assert await figures(database) == before


async def test_a_closed_seasons_match_cannot_be_voided(database):
    await finish(database, {1: 5, 2: 0}, at=SUMMER)
    with pytest.raises(AlreadyEnded):
        await moderate(database, moderation.set_voided, *await match_ids(database), True)


async def test_an_exclusion_rates_the_others_without_them_and_leaves_closed_seasons(database):
    for guild_id in (GUILD, CONTROL):
        await finish(database, {1: 5, 2: 0}, at=SUMMER, guild_id=guild_id)
    for totals in some_matches(8):
        await finish(database, totals)
        without = {user: points for user, points in totals.items() if user != 1}
        await finish(database, without, guild_id=CONTROL)
    await finish(database, {1: 0, 2: 5})
    await moderate(database, moderation.set_excluded, 1, "Aoi", True)
    await recount(database)
    expected = await figures(database, CONTROL, [Standing])
    assert await figures(database, GUILD, [Standing]) == expected
    await moderate(database, moderation.set_excluded, 1, "Aoi", False, at=WINTER)
    await rebuild(database)
    assert await figures(database, GUILD, [Standing]) == expected


async def as_release_1_stored(url):
    """Two seasons, each with four newcomers placed 1, 1, 3, 4, and a loss to a hard computer."""
    statements = [f"INSERT INTO servers VALUES ({GUILD}, NULL, NULL, 'UTC', 'manual', 4, NULL)"]
    for season, stage in ((1, "announced"), (2, "open")):
        day = f"'2026-0{season}-01 00:00:00.000000'"
        statements.append(
            f"INSERT INTO seasons VALUES ({GUILD}, {season}, NULL, 'manual', 'UTC', {day}, "
            f"{day if season == 1 else 'NULL'}, '{stage}', 2)"
        )
        tied = [(1, 1, 1023), (2, 1, 1023), (3, 3, 1028), (4, 4, 954)]
        for number, game, seats in ((1, "toyon", tied), (2, "kinotake", [(1, 2, 0)])):
            id_, board = 2 * season + number - 2, "rated" if game == "toyon" else "hard"
            statements.append(
                f"INSERT INTO matches VALUES ({id_}, {GUILD}, 1, NULL, '{game}', '{{}}', {day}, "
                f"{day}, 'finished', {id_}, {season})"
            )
            for seat, (user, place, merit) in enumerate(seats):
                name = f"'Player {user} in season {season}'"
                result = f"{name}, NULL, 0, {place}, false, NULL, NULL"
                row = f"{name}, {merit}, {int(place == 1)}, 1, 0, NULL, NULL, '[]'"
                key = f"{user}, {GUILD}, {season}, '{game}', '{board}'"
                statements += [
                    f"INSERT INTO seats VALUES ({id_}, {seat}, {user}, {result})",
                    f"INSERT INTO standings VALUES ({key}, {row})",
                ]
        statements.append(
            f"INSERT INTO seats VALUES ({id_}, 1, NULL, NULL, 'hard', 0, 1, false, NULL, NULL)"
        )
    async with transaction(address(url), Use.ADMINISTER) as connection:
        await connection.run_sync(migrate, "0003")
        for statement in statements:
            await connection.execute(text(statement))


async def test_the_upgrade_corrects_the_running_season_and_leaves_a_closed_one_as_it_closed(
    database_url, tmp_path, monkeypatch
):
    async def podiums():
        async with database.read() as session:
            found = [await boards.podiums(session, s) for s in await all_seasons(session, GUILD)]
        return [[(r.user_id, r.merit) for page in pages for _, r in page.rows] for pages in found]

    monkeypatch.chdir(tmp_path)  # where a PostgreSQL upgrade leaves its backup
    await as_release_1_stored(database_url)
    database = Database(database_url)
    async with database.opened():
        await recount(database)
        running, closed = await podiums()
        assert closed == [(1, 0), (3, 1028), (2, 1023), (1, 1023)]
        assert running == [(2, 1050), (1, 1050)]
        await rebuild(database)
        assert await podiums() == [running, closed]
        names = [member.name for member in (await everything(database))["members"]]
    assert names == [f"Player {user} in season 2" for user in (1, 2, 3, 4)]
