import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

import pytest

from bot.storage import shard_lock
from bot.storage.database import Database
from bot.storage.errors import InUse, StorageError
from bot.storage.shard_lock import WHOLE_DATABASE, Shards
from tests.support.databases import add_tip, administer_postgres, cut_connections, tips
from tests.support.loopback import until

ONLY = Shards(1, (0,))


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(shard_lock, "TRY_AGAIN_AFTER", 0.02)


@asynccontextmanager
async def waiting(url, shards):
    """A database that is waiting for its shards, and the task that ends once it has them."""
    database = Database(url, shards)
    async with AsyncExitStack() as stack:
        opening = asyncio.create_task(stack.enter_async_context(database.opened()))
        try:
            await until(lambda: database.shard_lock.waiting_for or opening.done())
            assert not opening.done()
            yield database, opening
        finally:
            opening.cancel()
            await asyncio.gather(opening, return_exceptions=True)


def allow_connections(database, allowed):
    name = database.address.url.database
    return administer_postgres(f"ALTER DATABASE {name} ALLOW_CONNECTIONS {allowed}")


@pytest.mark.parametrize(
    ("first", "second", "rival"),
    [
        (ONLY, ONLY, "the process that has shard 0"),
        (Shards(4, (0, 1)), Shards(4, (1, 2)), "the process that has shard 1"),
        (Shards(2, (0,)), Shards(3, (1,)), "a process with SHARD_COUNT=2"),
        (WHOLE_DATABASE, Shards(2, (1,)), "a maintenance command"),
    ],
)
async def test_a_second_waits_for_the_first_and_says_so(postgres_url, caplog, first, second, rival):
    async with AsyncExitStack() as running:
        await running.enter_async_context(Database(postgres_url, first).opened())
        async with waiting(postgres_url, second) as (database, opening):
            await running.aclose()
            await opening
            await add_tip(database, "mine")
    assert caplog.messages == [f"Waiting for {rival} to stop"]


async def test_one_that_waits_holds_none_of_its_shards(postgres_url):
    async with (
        Database(postgres_url, Shards(2, (1,))).opened(),
        waiting(postgres_url, Shards(2, (0, 1))),
        Database(postgres_url, Shards(2, (0,))).opened(),
    ):
        pass


async def test_another_database_on_the_same_server_is_not_in_the_way(postgres_url, database_url):
    async with Database(postgres_url, ONLY).opened(), Database(database_url, ONLY).opened():
        pass


async def test_a_schema_is_not_upgraded_under_an_older_release(postgres_url, monkeypatch):
    async with AsyncExitStack() as running:
        with monkeypatch.context() as older:
            older.setattr(shard_lock, "versions", lambda: ("0001",))
            await running.enter_async_context(Database(postgres_url, Shards(2, (0,))).opened())
        async with waiting(postgres_url, Shards(2, (1,))) as (database, _):
            assert database.shard_lock.waiting_for == "a process of another release (schema 0001)"


async def test_a_wait_outlasts_an_outage(postgres_url):
    first = Database(postgres_url, ONLY)
    async with AsyncExitStack() as running:
        await running.enter_async_context(first.opened())
        async with waiting(postgres_url, ONLY) as (_, opening):
            await allow_connections(first, False)
            await running.aclose()
            assert not (await asyncio.wait([opening], timeout=0.2))[0]
            await allow_connections(first, True)
            await opening


async def test_a_lock_lost_in_an_outage_is_taken_again_without_a_write(postgres_url, caplog):
    caplog.set_level("INFO", "bot")
    database = Database(postgres_url, ONLY)
    async with database.opened():
        await allow_connections(database, False)
        await cut_connections(database)
        with pytest.raises(StorageError):
            await add_tip(database, "lost")
        await allow_connections(database, True)
        await until(lambda: "is held again" in caplog.text)
        async with waiting(postgres_url, ONLY):
            await add_tip(database, "kept")
        assert await tips(database) == ["kept"]


async def test_one_whose_shards_were_taken_never_writes_again(postgres_url, monkeypatch):
    monkeypatch.setattr(shard_lock, "TRY_AGAIN_AFTER", 3600)  # so that the second gets in first
    first = Database(postgres_url, ONLY)
    async with first.opened():
        await allow_connections(first, False)
        await cut_connections(first)
        for _ in range(2):  # by the second, the lock's own attempt has failed too
            with pytest.raises(StorageError):
                await add_tip(first, "lost")
        await allow_connections(first, True)
        async with Database(postgres_url, ONLY).opened():
            with pytest.raises(InUse):
                await add_tip(first, "stale")
        with pytest.raises(InUse):
            await add_tip(first, "stale")
        assert (first.shard_lock.is_lost, await tips(first)) == (True, [])
