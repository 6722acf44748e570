"""Writes that need no answer, so that those of many tables can share one transaction.

There is one writer, and a transaction takes it about as long for twenty moves as for one. So
whatever arrives during a commit goes into the next together, and a rush cannot build a queue.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from itertools import chain
from typing import Any, NamedTuple

from sqlalchemy import Executable
from sqlalchemy.ext.asyncio import AsyncSession

from bot.storage.engines import NO_ANSWER
from bot.storage.errors import Rejected, StorageError


class Write(NamedTuple):
    statement: Executable
    """Built once, since only writes with the very same statement are sent together."""
    values: Mapping[str, object]


async def execute(session: AsyncSession, writes: Iterable[Write]) -> None:
    """Writes of one kind keep their order. None may depend on a write of another kind."""
    kinds = defaultdict(list)
    for statement, values in writes:
        kinds[statement, tuple(values)].append(values)
    connection = await session.connection()  # which spares each the ORM's bookkeeping
    for (statement, _columns), rows in kinds.items():
        await connection.execute(statement, rows, execution_options={NO_ANSWER: True})


class GroupCommit:
    def __init__(
        self, transaction: Callable[[], AbstractAsyncContextManager[AsyncSession]]
    ) -> None:
        self._transaction = transaction
        self._gathering: list[Sequence[Write]] = []
        """The writes of each caller in the group whose transaction has not begun."""
        self._latest: asyncio.Task[list[Exception | None]] | None = None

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
        if self._latest and not self._latest.done():
            await asyncio.wait([self._latest])

    async def _commit_after(self, previous: asyncio.Task[Any] | None) -> list[Exception | None]:
        if previous and not previous.done():
            await asyncio.wait([previous])
        group, self._gathering = self._gathering, []
        return await self._commit(group)

    async def _commit(self, group: list[Sequence[Write]]) -> list[Exception | None]:
        """Gives each caller's error, if any."""
        try:
            async with self._transaction() as session:
                await execute(session, chain.from_iterable(group))
        except Exception as error:
            is_outage = isinstance(error, StorageError) and not isinstance(error, Rejected)
            if is_outage or len(group) == 1:
                return [error] * len(group)
        else:
            return [None] * len(group)
        # One table's fault must cost no other its move.
        return [(await self._commit([writes]))[0] for writes in group]
