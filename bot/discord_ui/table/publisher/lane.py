"""Redrawing one message: never twice at once, only the newest state, and again after a failure."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.background import Background
from bot.discord_ui.kit import errors
from bot.discord_ui.table.publisher.turnstile import Turnstile

log = logging.getLogger(__name__)

RETRY_DELAYS = (6, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200, 14400)
"""Seconds. On the slow clock, nothing else may ask for a redraw for hours."""

Draw = Callable[[], Awaitable[None]]


class Lane:
    """It holds on to its owner only while a redraw is owed, so the two form no lasting cycle."""

    def __init__(self, background: Background, turnstile: Turnstile, name: str) -> None:
        self._background = background
        self._turnstile = turnstile
        self._name = name
        self._wanted: Draw | None = None
        self._may_wait = False
        self._running = False
        self._failures = 0
        self._retry: asyncio.Handle | None = None

    def request(self, draw: Draw, *, may_wait: bool = False) -> None:
        self._wanted, self._may_wait = draw, may_wait
        if not self._running:
            self._turnstile.join(self._begin, may_wait=may_wait)

    def abandon(self) -> None:
        """Drop what has been requested, and any retry."""
        self._wanted = None
        if self._retry:
            self._retry.cancel()
            self._retry = None

    def _begin(self) -> None:
        self._running = True
        self._background.start(self._run)

    async def _run(self) -> None:
        try:
            if draw := self._wanted:
                self.abandon()  # this attempt stands for all of them
                await self._attempt(draw)
        finally:
            self._running = False

    async def _attempt(self, draw: Draw) -> None:
        try:
            await draw()
        except errors.FAILURES as error:
            errors.count(error)
            log.warning("Could not draw %s: %s", self._name, errors.brief(error))
            if (self._wanted or errors.may_pass(error)) and self._failures < len(RETRY_DELAYS):
                delay = RETRY_DELAYS[self._failures]
                self._retry = asyncio.get_running_loop().call_later(delay, self.request, draw)
                self._failures += 1
        else:
            self._failures = 0
            if self._wanted:
                self._turnstile.join(self._begin, may_wait=self._may_wait)
