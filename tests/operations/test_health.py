import asyncio
import shutil
import sqlite3
from contextlib import AsyncExitStack, closing

import pytest
from sqlalchemy import func, select, text

from bot.operations.monitor import monitored
from bot.storage.address import SqliteFile
from bot.storage.models.tables import OpenTable
from bot.wiring import create_client
from tests.fixtures.make_database import DATABASES
from tests.support.databases import administer_postgres, cut_connections
from tests.support.loopback import until
from tests.support.loopback_process import in_this_process
from tests.support.monitor import free_port, get


@pytest.fixture
async def client(loopback, settings):
    settings.metrics_port = free_port()
    async with in_this_process(loopback, settings) as client, monitored(client):
        yield client


async def allow_writes(database, allowed):
    """A full disk under SQLite, and under PostgreSQL what a host does about one."""
    if isinstance(database.address, SqliteFile):
        async with database.write() as session:
            await session.execute(text(f"PRAGMA max_page_count={10_000 if allowed else 1}"))
    else:
        name, setting = database.address.url.database, "default_transaction_read_only"
        await administer_postgres(f"ALTER DATABASE {name} SET {setting} = {not allowed}")
        await cut_connections(database)


async def test_health_follows_whether_an_idle_bot_could_store_a_move(client):
    port = client.settings.metrics_port
    await allow_writes(client.database, False)
    assert await get(port, "/healthz") == (503, "the database cannot be written to\n")
    await allow_writes(client.database, True)
    assert await get(port, "/healthz") == (200, "ok\n")
    async with client.database.read() as session:
        assert await session.scalar(select(func.count(OpenTable.id))) == 0


async def test_a_bot_is_healthy_for_as_long_as_its_upgrade_takes(settings, tmp_path):
    file = shutil.copy(min(DATABASES.glob("*.db")), tmp_path / "old.db")
    settings.database_url, settings.metrics_port = f"sqlite:///{file}", (port := free_port())
    async with create_client(settings) as client, AsyncExitStack() as stack:
        opened = client.database.opened(lambda: stack.enter_async_context(monitored(client)))
        with closing(sqlite3.connect(file, isolation_level=None)) as writer:
            writer.execute("BEGIN IMMEDIATE")  # the upgrade cannot end until this transaction does
            opening = asyncio.create_task(stack.enter_async_context(opened))
            await until(lambda: client.database.is_upgrading)
            assert await get(port, "/healthz") == (200, "upgrading the database\n")
        await opening
        assert await get(port, "/healthz") == (503, "shard 0 is not connected to Discord\n")
