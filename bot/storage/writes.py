"""Writes that need no answer, so that those of many tables can share one transaction.

There is one writer, and a transaction takes it about as long for twenty moves as for one. So
whatever arrives during a commit goes into the next together, and a rush cannot build a queue.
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
    """Built once, since only writes with the very same statement are sent together."""
    values: Mapping[str, object]


async def execute(session: AsyncSession, writes: Iterable[Write]) -> None:
    await (await session.connection()).run_sync(_execute, writes)


def _execute(connection: Connection, writes: Iterable[Write]) -> None:
    """Writes of one kind keep their order. None may depend on a write of another kind."""
    kinds = defaultdict(list)
    for statement, values in writes:
        kinds[statement, tuple(values)].append(values)
    for (statement, _columns), rows in kinds.items():
        connection.execute(statement, rows, execution_options={NO_ANSWER: True})


def _store(connection: Connection, writes: Iterable[Write]) -> None:
    """A whole transaction in one call, with no ORM session. Every move pays for this."""
    with connection.begin():
        _execute(connection, writes)


WritersTurn = Callable[[float], AbstractAsyncContextManager[None]]
"""Holds the one writer. It takes the `perf_counter` at which the writer was first wanted."""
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
        # A caller who is cancelled must not take the others' writes along.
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
        # One table's fault must cost no other its move.
        return [(await self._commit([writes], asked))[0] for writes in group]


async def _ended(task: asyncio.Task[Outcomes] | None) -> None:
    if task and not task.done():
        await asyncio.wait([task])
