"""Erasing import previews as they expire."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from discord.utils import utcnow

from bot.background import Background, Timer
from bot.rosters import previews
from bot.storage.database import Database, StorageError

log = logging.getLogger(__name__)

RETRY_AFTER = 60


class PreviewSweeper:
    def __init__(self, database: Database) -> None:
        self._database = database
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

    async def sweep(self) -> None:
        """Erase what has expired, and set the timer for the rest."""
        async with self._one_sweep:
            try:
                wait = await self._erase_expired()
            except StorageError as error:
                log.warning("Could not erase expired import previews yet: %s", error)
                wait = RETRY_AFTER
            if wait is not None:
                self._timer.set(wait, self.sweep)

    async def _erase_expired(self) -> float | None:
        """Gives the seconds until the next one has expired."""
        async with self._database.read() as session:
            expiry = await previews.next_expiry(session)
        if expiry and expiry <= utcnow():
            async with self._database.write(erasing=True) as session:
                await previews.discard_expired(session, utcnow())
                expiry = await previews.next_expiry(session)
        return (expiry - utcnow()).total_seconds() + 1 if expiry else None
