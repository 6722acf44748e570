"""A second process for the same shards, on PostgreSQL."""

import asyncio
from contextlib import asynccontextmanager

import asyncpg
import pytest

from bot.storage.database import Database
from bot.storage.errors import InUse
from bot.storage.shard_lock import Shards
from bot.wiring import create_client
from tests.fixtures.make_database import DATABASES
from tests.support.loopback import TOKEN, until
from tests.support.loopback_players import Party
from tests.support.loopback_process import in_this_process, launched
from tests.support.monitor import free_port, get

WAITING = "Waiting for the process that has shard 0 to stop"


@pytest.fixture
def database_url(postgres_url):
    return postgres_url


@asynccontextmanager
async def shard_taken(url):
    """Cut the holder of shard 0 off, with another session already queued for its lock."""
    held = "SELECT pid, classid FROM pg_locks WHERE locktype = 'advisory' AND mode = $1 "
    here = "AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
    rival, administrator = await asyncpg.connect(url), await asyncpg.connect(url)
    try:
        ((holder, key),) = await administrator.fetch(held + here, "ExclusiveLock")
        taking = asyncio.create_task(rival.execute("SELECT pg_advisory_lock($1, 0)", key))
        while len(await administrator.fetch(held + here, "ExclusiveLock")) < 2:
            assert not taking.done()
        await administrator.execute("SELECT pg_terminate_backend($1, 5000)", holder)
        await taking
        yield
    finally:
        await rival.close()
        await administrator.close()


async def test_a_new_process_waits_for_the_old_one_and_then_carries_on_its_match(
    loopback, database_url, tmp_path
):
    party, port = Party(loopback), free_port()
    settings = {"database_url": database_url, "metrics_port": port}
    async with launched(loopback, tmp_path, **settings) as old:
        await old.connected()
        await party.start("kinotake")
        await party.play(2)
        async with launched(loopback, tmp_path, **settings) as new:
            await until(lambda: WAITING in new.output, 60)
            await party.play(3)
            assert loopback.gateway.identified == 1
            assert await old.terminate() == 0
            await until(lambda: loopback.gateway.identified == 2 or not new.running, 60)
            await new.connected()
            await party.look_again()
            await party.play()
            assert await get(port, "/healthz") == (200, "ok\n")
    assert party.finished
    assert await party.witness.discrepancies(database_url) == (set(), set())
    assert "ERROR" not in old.output + new.output


async def test_one_that_waits_reports_it_calls_on_nobody_and_ends_on_sigterm(
    loopback, database_url, tmp_path
):
    port = free_port()
    async with (
        Database(database_url, Shards(1, (0,))).opened(),
        launched(loopback, tmp_path, database_url=database_url, metrics_port=port) as bot,
    ):
        await until(lambda: WAITING in bot.output, 60)
        assert await get(port, "/healthz") == (503, f"w{WAITING[1:]}\n")
        assert await bot.terminate() == 0
    assert (list(loopback.requests), "Traceback" in bot.output) == ([], False)


async def test_a_process_whose_shard_is_taken_stops_and_says_why(kinotoyon, loopback, database_url):
    settings = {"discord_token": TOKEN, "database_url": database_url, "search_workers": 0}
    running = asyncio.create_task(kinotoyon("run", **settings))
    await until(loopback.gateway.connected)
    async with shard_taken(database_url):
        result = await running
    assert (result.status, "taken over this one's shards" in result.err) == (1, True)


async def test_an_embedded_client_waits_until_it_is_closed(loopback, settings, caplog):
    async with in_this_process(loopback, settings):
        async with create_client(settings) as second:
            starting = asyncio.create_task(second.start(TOKEN))
            await until(lambda: WAITING in caplog.text)
        with pytest.raises(InUse):
            await starting
    assert loopback.gateway.identified == 1


async def test_an_embedded_client_closes_when_its_shard_is_taken(loopback, settings):
    async with in_this_process(loopback, settings) as client, shard_taken(settings.database_url):
        await until(client.is_closed)


@pytest.mark.parametrize(
    "command",
    [["rebuild"], ["adopt-db"], ["copy-db", "{url}", "new.db"], ["copy-db", "{sample}", "{url}"]],
)
async def test_maintenance_is_refused_while_any_shard_runs(
    kinotoyon, database_url, tmp_path, command
):
    (sample := tmp_path / "sample.db").write_bytes(min(DATABASES.glob("*.db")).read_bytes())
    arguments = [part.format(url=database_url, sample=sample) for part in command]
    async with Database(database_url, Shards(4, (3,))).opened():
        result = await kinotoyon(*arguments, database_url=database_url, discord_token=TOKEN)
        assert "stop that one first" in result.sentence
        assert (await kinotoyon("backup", "saved.db", database_url=database_url)).status == 0
