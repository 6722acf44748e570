"""aiosqlite, with fewer round trips between the event loop and SQLite's thread.

Each trip waits for turns of the event loop, so on a busy loop the number of trips decides how long
a commit takes. aiosqlite makes three trips for every statement. But only executing a statement can
block, and a statement whose result is not needed can wait for a later trip. So here a move takes
one trip instead of eleven.
"""

import sqlite3
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

import aiosqlite
from aiosqlite.context import contextmanager


class Connection(aiosqlite.Connection):
    def __init__(self, path: Path) -> None:
        # The driver's own transactions begin only at the first write, which loses updates.
        connect = partial(sqlite3.connect, path, isolation_level=None, check_same_thread=False)
        super().__init__(connect, iter_chunk_size=64)
        # Otherwise a connection that is never closed would keep the process from exiting.
        self._thread.daemon = True
        self.begin: str | None = None
        """A BEGIN, to be run at the start of the next trip."""
        self._held: list[tuple[str, Iterable[Any]]] = []

    def hold(self, statement: str, rows: Iterable[Any]) -> None:
        """Run a statement for each row of parameters, but only on the next trip."""
        self._held.append((statement, rows))

    async def trip(self, job: Callable[[], Any]) -> Any:
        """Run `job` on SQLite's thread, after the statements that have been held back."""
        return await self._execute(self._after_held(job))  # type: ignore[no-untyped-call]

    @contextmanager
    async def cursor(self) -> aiosqlite.Cursor:
        return _Cursor(self, self._conn.cursor())

    async def commit(self) -> None:
        commit, self.begin = self._after_held(self._conn.commit), None

        def commit_or_roll_back() -> None:
            try:
                commit()
            # SQLAlchemy assumes that a failed commit has ended the transaction, so make that true.
            finally:
                self._conn.rollback()

        await self._execute(commit_or_roll_back)  # type: ignore[no-untyped-call]

    async def rollback(self) -> None:
        self.begin, self._held = None, []
        # The pool also calls `rollback` after every commit, and that needs no trip.
        if self.in_transaction:
            await super().rollback()

    async def empty_log(self) -> bool:
        """Move the WAL into the database and truncate the WAL. False if a reader prevents that.

        This does not wait for the reader, because every table's move would have to wait too.
        """
        ((timeout,),) = await self.execute_fetchall("PRAGMA busy_timeout")
        await self.execute_fetchall("PRAGMA busy_timeout=0")
        try:
            ((busy, _, _),) = await self.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            await self.execute_fetchall(f"PRAGMA busy_timeout={timeout}")
        return not busy

    def _after_held(self, job: Callable[[], Any]) -> Callable[[], Any]:
        begin, held, self._held = self.begin, self._held, []

        def run() -> Any:
            if begin:
                self._conn.execute(begin)
                # Clear this only after BEGIN succeeds, or later statements would autocommit.
                self.begin = None
            for statement, rows in held:
                self._conn.executemany(statement, rows)
            return job()

        return run


class _Cursor(aiosqlite.Cursor):
    _conn: Connection
    _on_thread = False
    """Stays true if a wait is cancelled, as the thread may then still be using the cursor."""

    async def _execute(self, fn: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        self._on_thread = True
        result = await self._conn.trip(partial(fn, *args, **kwargs))
        self._on_thread = False
        return result

    async def close(self) -> None:
        if self._on_thread:
            await super()._execute(self._cursor.close)  # type: ignore[no-untyped-call]
        else:
            self._cursor.close()
