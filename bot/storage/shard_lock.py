"""Lets one process at a time run each shard on PostgreSQL.

The locks are advisory locks, which PostgreSQL releases when their connection ends.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from time import perf_counter
from typing import Any, NamedTuple

from bot.background import Background
from bot.storage.address import PostgresServer
from bot.storage.engines import connect_postgres
from bot.storage.errors import InUse, StorageError, storage_errors
from bot.storage.schema import versions

log = logging.getLogger(__name__)

TRY_AGAIN_AFTER = 1.0
TRUSTED_FOR = 5.0
"""Seconds after a successful query on the lock's connection for which the lock counts as held."""

# PostgreSQL drops a silent connection after 30 s, well after its process has stopped writing.
_KEEP_ALIVE = """
    SELECT set_config(name, value, false) FROM pg_settings JOIN (VALUES
        ('tcp_keepalives_idle', '15'), ('tcp_keepalives_interval', '5'),
        ('tcp_keepalives_count', '3'), ('idle_session_timeout', '0')
    ) AS wanted (name, value) USING (name)
"""
# Releases must see each other's locks, so these keys can never change.
_TURN, _SHARD, _SHARD_COUNT, _SCHEMA = (int.from_bytes(b"kty%d" % n) for n in range(4))
_HELD = """
    SELECT pid, classid, objid FROM pg_locks
    WHERE locktype = 'advisory' AND objsubid = 2
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
"""


class Shards(NamedTuple):
    total: int
    ids: tuple[int, ...]


WHOLE_DATABASE = Shards(0, (0,))
"""Excludes every bot, for a maintenance command, because no bot has a shard count of 0. Taking this
lock fails at once instead of waiting.
"""


class ShardLock:
    def __init__(self, server: PostgresServer, shards: Shards) -> None:
        self._server = server
        self._shards = shards
        self._connection: Any = None
        self._pid: int | None = None
        """PostgreSQL's process id for the connection that last held the lock."""
        self._confirmed_at = 0.0
        self._is_wanted = False
        self._may_wait = shards != WHOLE_DATABASE
        self._one_at_a_time = asyncio.Lock()
        self._background = Background()
        self.waiting_for: str | None = None
        self.is_lost = False
        """Whether another process took the lock while this process's connection was down."""
        self.on_lost: Callable[[], object] = lambda: None

    @asynccontextmanager
    async def held(self) -> AsyncIterator[None]:
        try:
            self._is_wanted, self._background = True, Background()
            await self._wait()
            yield
        finally:
            self._is_wanted = False
            await self._background.close(grace=0)
            await self._release()

    def stop_waiting(self) -> None:
        self._may_wait = False

    async def confirm(self) -> None:
        """Raise a `StorageError` unless the lock is held, or can be taken again."""
        async with self._one_at_a_time:
            if self.is_lost or not self._is_wanted:
                raise InUse
            if await self._is_held():
                return
            await self._release()
            in_the_way = await self._attempt()
            # PostgreSQL has not yet noticed that this process's old connection is dead.
            if self._pid in in_the_way:
                raise StorageError("the connection that holds its shards was lost")
            if in_the_way:
                log.error("Another process took this one's shards while the database was away")
                self.is_lost = True
                self.on_lost()
                raise InUse
            log.info("The database's lock on this process's shards was lost, and is held again")

    async def _is_held(self) -> bool:
        if not self._connection or self._connection.is_closed():
            return False
        if (now := perf_counter()) - self._confirmed_at > TRUSTED_FOR:
            try:
                with storage_errors():
                    await self._connection.execute("SELECT 1")
            except StorageError:
                return False
            self._confirmed_at = now
        return True

    async def _wait(self) -> None:
        try:
            while True:
                try:
                    if not (in_the_way := await self._attempt()):
                        return
                    rival = min(in_the_way.values())
                except StorageError:
                    if not (rival := self.waiting_for or ""):
                        raise  # a wrong URL must fail at once, but an outage need not end a wait
                if self._may_wait:
                    if rival != self.waiting_for:
                        log.warning("Waiting for %s to stop", rival)
                    self.waiting_for = rival
                    await asyncio.sleep(TRY_AGAIN_AFTER)
                if not self._may_wait:
                    raise InUse
        finally:
            self.waiting_for = None

    async def _attempt(self) -> dict[int, str]:
        """Take every lock or none, so that processes that start together cannot deadlock.

        Returns a description of each process that is in the way, by PostgreSQL's process id.
        """
        must_match = {_SHARD_COUNT: self._shards.total, _SCHEMA: int(versions()[-1])}
        with storage_errors():
            connection = await connect_postgres(self._server)
            try:
                await connection.execute(_KEEP_ALIVE)
                async with connection.transaction():
                    await connection.execute("SELECT pg_advisory_xact_lock($1, 0)", _TURN)
                    in_the_way = {
                        pid: rival
                        for pid, kind, number in sorted(map(tuple, await connection.fetch(_HELD)))
                        if (rival := self._rival(kind, number, must_match))
                    }
                    if not in_the_way:
                        await connection.executemany(
                            "SELECT pg_advisory_lock($1, $2)",
                            [(_SHARD, shard) for shard in self._shards.ids],
                        )
                        await connection.executemany(
                            "SELECT pg_advisory_lock_shared($1, $2)", must_match.items()
                        )
                        pid = await connection.fetchval("SELECT pg_backend_pid()")
            except BaseException:
                connection.terminate()
                raise
            if in_the_way:
                await connection.close()
            else:
                self._connection, self._pid, self._confirmed_at = connection, pid, perf_counter()
                connection.add_termination_listener(self._disconnected)
        return in_the_way

    def _rival(self, kind: int, number: int, must_match: dict[int, int]) -> str | None:
        """Describe a lock's holder if this process cannot run beside it, or else return None."""
        if kind == _SHARD and number in self._shards.ids:
            return f"the process that has shard {number}"
        if must_match.get(kind, number) == number:
            return None
        # Starting would migrate the schema while the other process is using it.
        if kind == _SCHEMA:
            return f"a process of another release (schema {number:04})"
        # A different shard count divides the servers differently, so any two shards may overlap.
        return f"a process with SHARD_COUNT={number}" if number else "a maintenance command"

    def _disconnected(self, _connection: object) -> None:
        log.warning("Lost the connection that holds this process's shards")
        self._background.start(self._regain)

    async def _regain(self) -> None:
        try:
            await self.confirm()
        except StorageError:
            if not self.is_lost:
                self._background.later(TRY_AGAIN_AFTER, self._regain)

    async def _release(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.remove_termination_listener(self._disconnected)
            try:
                # Closing also releases the locks, but only some time after `close` returns.
                with suppress(StorageError), storage_errors():
                    await connection.execute("SELECT pg_advisory_unlock_all()", timeout=2)
                    await connection.close(timeout=2)
            finally:
                connection.terminate()
