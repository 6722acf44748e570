import asyncio
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import Engine, event, insert, text

from bot.storage.database import Database, StorageError
from bot.storage.errors import Rejected
from bot.storage.models.tables import TipSeen
from bot.storage.writes import Write
from bot.tables.tips import shown
from tests.support.databases import add_tip, failing_slowly, tips

INSERT = insert(TipSeen)


def tip(name):
    return Write(INSERT, {"user_id": 1, "tip": name})


@pytest.fixture
def transactions():
    """Grows by one with each transaction that is begun."""
    begun = []
    note = begun.append
    event.listen(Engine, "begin", note)
    yield begun
    event.remove(Engine, "begin", note)


async def outcomes(*commits):
    results = await asyncio.gather(*commits, return_exceptions=True)
    return [result and type(result) for result in results]


async def asked(database, name):
    """The task of a commit, once it has been asked for."""
    has_begun = asyncio.Event()

    async def commit():
        has_begun.set()
        await database.commit(tip(name))

    task = asyncio.create_task(commit())
    await has_begun.wait()
    return task


async def staggered(database, names):
    """Commit the tips one after another while the writer is busy, so that they make two groups."""
    async with database.write():
        commits = [await asked(database, name) for name in names]
    return await outcomes(*commits)


async def test_writes_that_come_together_share_a_transaction(database, transactions):
    await asyncio.gather(*(database.commit(tip(f"{n:02}")) for n in range(50)))
    assert len(transactions) == 1
    assert await tips(database) == [f"{n:02}" for n in range(50)]


async def test_writes_that_come_during_a_commit_share_the_next(database, transactions):
    async with database.write():
        commits = [await asked(database, str(n)) for n in range(10)]
        assert not any(commit.done() for commit in commits)
    await asyncio.gather(*commits)
    assert len(transactions) <= 2
    assert len(await tips(database)) == 10


async def test_a_rejected_write_takes_its_own_callers_others_with_it_and_nobody_elses(database):
    await add_tip(database, "taken")
    assert await outcomes(
        database.commit(tip("before")),
        database.commit(tip("lost"), tip("taken")),
        database.commit(tip("after")),
    ) == [None, Rejected, None]
    assert await tips(database) == ["after", "before", "taken"]


async def test_a_write_that_cannot_be_sent_fails_alone(database):
    unsendable = Write(INSERT, {"user_id": 1, "tip": object()})
    failed, stored = await outcomes(database.commit(unsendable), database.commit(tip("fine")))
    assert (bool(failed), stored, await tips(database)) == (True, None, ["fine"])


async def test_a_locked_database_is_tried_once_for_the_whole_group(sqlite, file, transactions):
    async with sqlite.write() as session:
        await session.execute(text("PRAGMA busy_timeout=10"))
    transactions.clear()
    with closing(sqlite3.connect(file)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert await outcomes(*(sqlite.commit(tip(n)) for n in "abc")) == [StorageError] * 3
    assert len(transactions) == 1
    await sqlite.commit(tip("later"))
    assert await tips(sqlite) == ["later"]


async def test_a_caller_cancelled_at_any_moment_costs_the_others_nothing(database):
    for n in range(20):
        names = (f"first {n}", f"second {n}")
        leaving = asyncio.create_task(database.commit(*map(tip, names)))
        staying = asyncio.create_task(database.commit(tip(f"kept {n}")))
        await asyncio.wait([leaving], timeout=n / 5000)
        leaving.cancel()
        await staying
        stored = await tips(database)
        assert f"kept {n}" in stored
        assert (names[0] in stored) == (names[1] in stored)


async def test_a_group_that_waited_behind_a_failure_does_not_wait_again(
    sqlite, file, transactions, monkeypatch
):
    async with sqlite.write() as session:
        await session.execute(text("PRAGMA busy_timeout=0"))
    transactions.clear()
    with closing(sqlite3.connect(file)) as other, failing_slowly(monkeypatch):
        other.execute("BEGIN IMMEDIATE")
        assert await staggered(sqlite, "abc") == [StorageError] * 3
    assert len(transactions) == 1


async def test_a_rejected_write_is_no_reason_for_those_behind_it_to_give_up(database, monkeypatch):
    monkeypatch.setattr("bot.storage.database.FAIL_FAST_AFTER", 0)
    await add_tip(database, "a")
    assert await staggered(database, "abc") == [Rejected, None, None]


async def test_closing_the_database_first_stores_what_is_waiting(file):
    database = Database(f"sqlite:///{file}")
    async with database.opened():
        waiting = [await asked(database, str(n)) for n in range(3)]
    with closing(sqlite3.connect(file)) as after:
        assert after.execute("SELECT count(*) FROM tips_seen").fetchone() == (3,)
    await asyncio.gather(*waiting)


async def test_a_tip_shown_at_two_tables_at_once_is_stored_once(database):
    await asyncio.gather(*(database.commit(shown(1, name)) for name in ("a", "b", "a")))
    assert await tips(database) == ["a", "b"]
