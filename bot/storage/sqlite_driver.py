"""aiosqlite, with fewer trips to its thread.

Each trip waits for turns of the event loop, so on a busy loop the number of trips decides how
long a commit takes. aiosqlite makes three for every statement, though only running it can block,
and only one with an answer need run at once. Here a move takes one trip, instead of eleven.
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
        self._thread.daemon = True  # or a connection that is never closed would hang the exit
        self.begin: str | None = None
        """A BEGIN, to be run at the start of the next trip."""
        self._held: list[tuple[str, Iterable[Any]]] = []

    def hold(self, statement: str, rows: Iterable[Any]) -> None:
        """Run a statement for each row of parameters, but only on the next trip."""
        self._held.append((statement, rows))

    async def trip(self, job: Callable[[], Any]) -> Any:
        """Do something on the thread, after whatever has been held back."""
        return await self._execute(self._after_held(job))  # type: ignore[no-untyped-call]

    @contextmanager
    async def cursor(self) -> aiosqlite.Cursor:
        return _Cursor(self, self._conn.cursor())

    async def commit(self) -> None:
        commit, self.begin = self._after_held(self._conn.commit), None

        def commit_or_roll_back() -> None:
            try:
                commit()
            finally:  # SQLAlchemy takes a commit that failed for a transaction that has ended
                self._conn.rollback()

        await self._execute(commit_or_roll_back)  # type: ignore[no-untyped-call]

    async def rollback(self) -> None:
        self.begin, self._held = None, []
        if self.in_transaction:  # the pool asks after every commit too
            await super().rollback()

    async def empty_log(self) -> bool:
        """Move the WAL into the database and truncate it. False if a reader is in the way.

        Waiting for that reader would keep every table's move waiting too.
        """
        ((patience,),) = await self.execute_fetchall("PRAGMA busy_timeout")
        await self.execute_fetchall("PRAGMA busy_timeout=0")
        try:
            ((busy, _, _),) = await self.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            await self.execute_fetchall(f"PRAGMA busy_timeout={patience}")
        return not busy

    def _after_held(self, job: Callable[[], Any]) -> Callable[[], Any]:
        begin, held, self._held = self.begin, self._held, []

        def run() -> Any:
            if begin:
                self._conn.execute(begin)
                self.begin = None  # only now: after a failed BEGIN, nothing may autocommit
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
