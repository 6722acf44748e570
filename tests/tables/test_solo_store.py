"""Two processes writing one solo table."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from sqlalchemy import select

from bot.league import solo_matches
from bot.league.ledger import Mover
from bot.rules.toyon.actions import Draw
from bot.storage.database import Database
from bot.storage.errors import Rejected
from bot.storage.models.tables import SoloTable
from bot.tables import play, solo_store, store
from bot.tables.table import Change, Closing
from tests.support.solo import solo_table
from tests.support.tables import quiet_toyon, table_in

NOW = datetime(2026, 1, 1, tzinfo=UTC)


@pytest.fixture
async def stored(database):
    table = solo_table(quiet_toyon())
    async with database.write() as session:
        new = await solo_store.add(session, replace(table, state=None), NOW)
        await solo_store.save_in(session, new, [Change(table)], b"", NOW)
        return await solo_store.load(session, table.host, table.id)


def drawing(table):
    return play.act(table, 0, Draw(), Mover.PLAYER)


def ending(table):
    return Change(table.closed(Closing.STOPPED))


@pytest.mark.parametrize("first", [drawing, ending])
@pytest.mark.parametrize("second", [drawing, ending])
async def test_the_second_of_two_writers_is_rejected(database, stored, first, second):
    await solo_store.save(database, stored, [first(stored.table)], b"", NOW)
    with pytest.raises(Rejected):
        await solo_store.save(database, stored, [second(stored.table)], b"", NOW)


async def test_a_deadlock_over_a_solo_table_costs_no_other_table_its_move(
    database, stored, settings
):
    if not settings.database_url.startswith("postgres"):
        pytest.skip("only PostgreSQL has two writers")
    public, locked = table_in(quiet_toyon(), [7], table_id=2), asyncio.Event()
    async with database.write() as session:
        await store.add(session, public, NOW)
        await store.open_match(session, public, NOW)

    async def delete_elsewhere():
        other = Database(settings.database_url)
        async with other.opened(), other.write() as session:
            await session.execute(select(SoloTable).with_for_update())
            locked.set()
            await asyncio.sleep(0.3)  # the shared commit locks the match meanwhile
            await solo_matches.delete_unfinished(session, stored.table.host)

    deletion = asyncio.create_task(delete_elsewhere())
    await locked.wait()
    moved, _solo, _deleted = await asyncio.gather(
        store.save(database, public, 0, drawing(public), NOW),
        solo_store.save(database, stored, [drawing(stored.table)], b"", NOW),
        deletion,
        return_exceptions=True,
    )
    assert moved == {}
