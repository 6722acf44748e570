"""Group commit: writes that return no result, from many tables, share one transaction.

There is one writer, and a transaction takes about as long for twenty moves as for one move. So all
the writes that arrive during a commit go into the next commit, and no queue builds up.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from itertools import chain
from time import perf_counter
from typing import NamedTuple

from sqlalchemy import Connection, Executable
from sqlalchemy.ext.asyncio import AsyncEngine, AsyncSession

from bot.storage.engines import NO_ANSWER
from bot.storage.errors import Rejected, StorageError


class Write(NamedTuple):
    statement: Executable
    """Build each statement once: writes are batched only if they share the statement object."""
    values: Mapping[str, object]


async def execute(session: AsyncSession, writes: Iterable[Write]) -> None:
    await (await session.connection()).run_sync(_execute, writes)


def _execute(connection: Connection, writes: Iterable[Write]) -> None:
    """Run the writes, in one batch for each statement and set of columns.

    Order is kept only within a batch, so no write may depend on a write in another batch.
    """
    kinds = defaultdict(list)
    for statement, values in writes:
        kinds[statement, tuple(values)].append(values)
    for (statement, _columns), rows in kinds.items():
        connection.execute(statement, rows, execution_options={NO_ANSWER: True})


def _store(connection: Connection, writes: Iterable[Write]) -> None:
    """Run a whole transaction in one call. Every move uses this, so it skips the ORM session."""
    with connection.begin():
        _execute(connection, writes)


WritersTurn = Callable[[float], AbstractAsyncContextManager[None]]
"""Gives a context that holds the one writer. Takes the `perf_counter` at which the wait began."""
Outcomes = list[Exception | None]
"""Each caller's error, if any."""


class GroupCommit:
    def __init__(self, engine: AsyncEngine, writers_turn: WritersTurn) -> None:
        self._engine, self._writers_turn = engine, writers_turn
        self._gathering: list[Sequence[Write]] = []
        """The writes of each caller in the group whose transaction has not begun."""
        self._latest: asyncio.Task[Outcomes] | None = None

    async def commit(self, writes: Sequence[Write]) -> None:
        place = len(self._gathering)
        self._gathering.append(writes)
        if place == 0:
            self._latest = asyncio.create_task(self._commit_after(self._latest))
        assert self._latest
        # Cancelling one caller must not cancel the writes of the other callers.
        if error := (await asyncio.shield(self._latest))[place]:
            raise error

    async def finish(self) -> None:
        await _ended(self._latest)

    async def _commit_after(self, previous: asyncio.Task[Outcomes] | None) -> Outcomes:
        asked = perf_counter()
        await _ended(previous)
        group, self._gathering = self._gathering, []
        return await self._commit(group, asked)

    async def _commit(self, group: list[Sequence[Write]], asked: float) -> Outcomes:
        try:
            async with self._writers_turn(asked), self._engine.connect() as connection:
                await connection.run_sync(_store, chain.from_iterable(group))
        except Exception as error:
            is_outage = isinstance(error, StorageError) and not isinstance(error, Rejected)
            if is_outage or len(group) == 1:
                return [error] * len(group)
        else:
            return [None] * len(group)
        # Retry each caller's writes alone, so that one table's fault cannot lose another's move.
        return [(await self._commit([writes], asked))[0] for writes in group]


async def _ended(task: asyncio.Task[Outcomes] | None) -> None:
    if task and not task.done():
        await asyncio.wait([task])
