"""Erasing stored data as it expires."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from datetime import datetime, timedelta

from discord.utils import utcnow
from sqlalchemy.ext.asyncio import AsyncSession

from bot.background import Background, Timer
from bot.storage.database import Database, StorageError

log = logging.getLogger(__name__)

RETRY_AFTER = 60


class Sweeper:
    def __init__(
        self,
        database: Database,
        what: str,
        next_expiry: Callable[[AsyncSession], Awaitable[datetime | None]],
        discard_expired: Callable[[AsyncSession, datetime], Awaitable[None]],
        longest_rest: timedelta | None = None,
    ) -> None:
        """Without a `longest_rest`, whatever stores the data must call `sweep`."""
        self._database, self._what = database, what
        self._next_expiry, self._discard_expired = next_expiry, discard_expired
        self._longest_rest = longest_rest
        self._background = Background()
        self._one_sweep = asyncio.Lock()
        self._timer = Timer(self._background)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        await self.sweep()  # for any that a restart left behind
        try:
            yield
        finally:
            await self._background.close()
            self._timer.cancel()

    async def sweep(self) -> None:
        """Erase what has expired, and set the timer for the rest."""
        async with self._one_sweep:
            try:
                wait = await self._erase_expired()
            except StorageError as error:
                log.warning("Could not erase expired %s yet: %s", self._what, error)
                wait = RETRY_AFTER
            if wait is not None:
                self._timer.set(wait, self.sweep)

    async def _erase_expired(self) -> float | None:
        """Gives the seconds until the next sweep."""
        async with self._database.read() as session:
            expiry = await self._next_expiry(session)
        if expiry and expiry <= utcnow():
            async with self._database.write(erasing=True) as session:
                await self._discard_expired(session, utcnow())
                expiry = await self._next_expiry(session)
        due = [expiry, utcnow() + self._longest_rest if self._longest_rest else None]
        soonest = min(filter(None, due), default=None)
        return (soonest - utcnow()).total_seconds() + 1 if soonest else None
