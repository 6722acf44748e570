"""Redrawing one message: never twice at once, only the newest state, and again after a failure."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.background import Background
from bot.discord_ui.kit import errors

log = logging.getLogger(__name__)

RETRY_DELAYS = (6, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200, 14400)
"""Seconds. On the slow clock, nothing else may ask for a redraw for hours."""


class Turnstile:
    """Lets redraws begin one at a time, and the event loop look for clicks in between.

    An answer takes some ten turns of the loop, and each turn lasts until all that is ready has
    run. Without this, a rush of moves would put its redraws in front of every step of every
    answer. It never waits for Discord, so while the loop has time to spare it costs nothing.
    """

    def __init__(self) -> None:
        self._queue = asyncio.Lock()

    async def enter(self) -> None:
        async with self._queue:
            await asyncio.sleep(0)


class Lane:
    def __init__(
        self,
        background: Background,
        turnstile: Turnstile,
        name: str,
        job: Callable[[], Awaitable[None]],
    ) -> None:
        self._background = background
        self._turnstile = turnstile
        self._name = name
        self._job = job
        self._wanted = False
        self._running = False
        self._failures = 0
        self._retry: asyncio.Handle | None = None

    def request(self) -> None:
        self._wanted = True
        if not self._running:
            self._running = True
            self._background.start(self._run)

    def abandon(self) -> None:
        """Drop what has been requested, and any retry."""
        self._wanted = False
        if self._retry:
            self._retry.cancel()
            self._retry = None

    async def _run(self) -> None:
        try:
            while self._wanted:
                await self._turnstile.enter()
                if self._wanted:
                    self.abandon()  # this attempt stands for all of them
                    await self._job()
            self._failures = 0
        except errors.FAILURES as error:
            self._failed(error)
        finally:
            self._running = False

    def _failed(self, error: Exception) -> None:
        errors.count(error)
        log.warning("Could not draw %s: %s", self._name, errors.brief(error))
        if (self._wanted or errors.may_pass(error)) and self._failures < len(RETRY_DELAYS):
            delay = RETRY_DELAYS[self._failures]
            self._retry = asyncio.get_running_loop().call_later(delay, self.request)
            self._failures += 1
