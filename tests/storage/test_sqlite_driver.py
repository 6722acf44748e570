"""`sqlite_driver.py` extends aiosqlite's internals. These fail if that stops having its effect."""

import sqlite3
import threading

import aiosqlite
import pytest
from sqlalchemy import insert, select, update

from bot.storage.models.tables import TipSeen
from bot.storage.sqlite_driver import Connection
from bot.storage.writes import Write
from tests.support.databases import add_tip, tips


@pytest.fixture
def trips(monkeypatch):
    """Grows by one with each job that aiosqlite hands to a connection's thread."""
    jobs, execute = [], aiosqlite.Connection._execute

    def counted(connection, job, *args, **kwargs):
        jobs.append(job)
        return execute(connection, job, *args, **kwargs)

    monkeypatch.setattr(aiosqlite.Connection, "_execute", counted)
    return jobs


async def test_a_commit_of_several_statements_takes_one_trip(sqlite, trips):
    await add_tip(sqlite, "old")
    trips.clear()
    await sqlite.commit(
        Write(update(TipSeen), {"tip": "changed"}),
        Write(insert(TipSeen), {"user_id": 1, "tip": "new"}),
    )
    assert len(trips) == 1
    assert await tips(sqlite) == ["changed", "new"]


async def test_a_query_makes_no_trip_to_open_or_close_its_cursor(sqlite, trips):
    async with sqlite.read() as session:
        await session.execute(select(TipSeen))
        trips.clear()
        await session.execute(select(TipSeen))
        assert len(trips) == 2  # to run it, and to fetch its rows


async def test_statements_run_on_a_thread_that_cannot_hang_the_exit(file):
    async with Connection(file) as connection:
        thread = await connection.trip(threading.current_thread)
    assert (thread is threading.current_thread(), thread.daemon) == (False, True)


async def test_a_held_statement_runs_before_the_next_query_and_fails_with_it(file):
    async with Connection(file) as connection:
        await connection.execute("CREATE TABLE cards (name UNIQUE)")
        cursor = await connection.cursor()
        connection.hold("INSERT INTO cards VALUES (?)", [("ace",)])
        await cursor.execute("SELECT name FROM cards")
        assert await cursor.fetchall() == [("ace",)]
        connection.hold("INSERT INTO cards VALUES (?)", [("ace",)])
        with pytest.raises(sqlite3.IntegrityError):
            await cursor.execute("SELECT name FROM cards")
