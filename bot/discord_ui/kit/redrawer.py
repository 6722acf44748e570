"""Redrawing one message: never twice at once, only the newest state, and again after a failure."""

import asyncio
from collections.abc import Awaitable, Callable

import discord

from bot.background import Background
from bot.backoff import Backoff
from bot.discord_ui.kit import errors, http
from bot.discord_ui.kit.redraw_queue import RedrawQueue

Draw = Callable[[], Awaitable[None]]


class Redrawer:
    """It holds on to its owner only while a redraw is owed, so the two form no lasting cycle."""

    def __init__(self, background: Background, queue: RedrawQueue, doing: str) -> None:
        self._backoff = Backoff(first=1)  # players are looking at the message
        self._background = background
        self._queue = queue
        self._doing = doing
        self._wanted: Draw | None = None
        self._may_wait = self._running = False
        self._retry: asyncio.Handle | None = None

    @property
    def failures(self) -> int:
        return self._backoff.failures

    def request(self, draw: Draw, *, may_wait: bool = False) -> None:
        self._wanted, self._may_wait = draw, may_wait
        if not self._running:
            self._queue.join(self._begin, may_wait=may_wait)

    def request_later(self, seconds: float, draw: Draw) -> None:
        self._retry = asyncio.get_running_loop().call_later(seconds, self.request, draw)

    def abandon(self) -> None:
        """Drop what has been requested, and any retry."""
        self._wanted = None
        self._queue.leave(self._begin)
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
            with http.urgent():
                await draw()
        except errors.FAILURES as error:
            errors.report(error, self._doing)
            delay = self._backoff.failed()
            if isinstance(error, discord.RateLimited):
                await asyncio.sleep(error.retry_after)  # while running, so new requests wait too
                delay = 0
            if self._wanted or errors.may_pass(error):
                self.request_later(delay, draw)
        else:
            self._backoff.reset()
            if self._wanted:
                self._queue.join(self._begin, may_wait=self._may_wait)
