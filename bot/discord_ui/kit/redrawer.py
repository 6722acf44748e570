"""Redrawing messages: when each redraw begins, and how a failed redraw is retried."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable

import discord

from bot.background import Background
from bot.backoff import Backoff
from bot.discord_ui.kit import errors, http
from bot.discord_ui.kit.backlog import Backlog

Begin = Callable[[], None]
Draw = Callable[[], Awaitable[None]]

TURNS_APART = 20
"""Event loop turns between two redraws. An answer takes fewer, so it meets one redraw at most."""
SHORT_QUEUE = 4
"""About one move's redraws. A shorter queue cannot hold up an answer, so it runs without gaps."""
MOST_THAT_MAY_WAIT = 1000
"""With more redraws than this marked `may_wait`, the oldest of them is the next to begin."""
WAIT_FOR_ROOM = 0.02


class RedrawQueue:
    """Begins a rush of redraws one at a time, so that the event loop can see clicks in between.

    An answer takes some ten turns of the loop, and each turn runs every task that is ready. Without
    this queue, a rush of moves would put redraws in front of every step of every answer. A message
    is in the queue only once, however often it changes.
    """

    def __init__(self, background: Background, backlog: Backlog) -> None:
        self._background, self._backlog = background, backlog
        self._urgent: OrderedDict[Begin, None] = OrderedDict()
        self._may_wait: OrderedDict[Begin, None] = OrderedDict()
        self._is_running = False

    def join(self, begin: Begin, *, may_wait: bool) -> None:
        """Queue a redraw, behind all urgent redraws if it `may_wait`.

        A redraw that is already queued with the same urgency keeps its place.
        """
        queue = self._may_wait if may_wait else self._urgent
        if begin in queue:
            return
        self.leave(begin)
        queue[begin] = None
        if not may_wait:
            self._backlog.add(begin)
        if not self._is_running:
            self._is_running = True
            self._background.start(self._run)

    def leave(self, begin: Begin) -> None:
        self._urgent.pop(begin, None)
        self._may_wait.pop(begin, None)
        self._backlog.remove(begin)

    def _next_queue(self) -> OrderedDict[Begin, None]:
        # No redraw is dropped, because its message would stay wrong. An excess of redraws that may
        # wait holds up the urgent redraws instead, which slows the moves that cause both.
        is_overfull = len(self._may_wait) > MOST_THAT_MAY_WAIT
        return self._may_wait if is_overfull or not self._urgent else self._urgent

    async def _run(self) -> None:
        try:
            while queue := self._next_queue():
                if not self._backlog.has_room:
                    await asyncio.sleep(WAIT_FOR_ROOM)
                    continue
                self.leave(begin := next(iter(queue)))
                begin()
                if len(self._urgent) + len(self._may_wait) >= SHORT_QUEUE:
                    for _ in range(TURNS_APART):
                        await asyncio.sleep(0)
        finally:
            self._is_running = False


class Redrawer:
    """Redraws one message: never twice at once, only the newest state, and again after a failure.

    The `draw` callback is kept only until it runs, so its owner is in no lasting reference cycle.
    """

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
        """Request a redraw after a delay, as urgently as the latest request by that time."""
        self._retry = asyncio.get_running_loop().call_later(seconds, self._request_again, draw)

    def abandon(self) -> None:
        """Drop what has been requested, and any retry."""
        self._wanted = None
        self._queue.leave(self._begin)
        if self._retry:
            self._retry.cancel()
            self._retry = None

    def _request_again(self, draw: Draw) -> None:
        self.request(draw, may_wait=self._may_wait)

    def _begin(self) -> None:
        self._running = True
        self._background.start(self._run)

    async def _run(self) -> None:
        try:
            if draw := self._wanted:
                self.abandon()  # this attempt replaces any pending request or retry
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
                # Sleep while `_running` is set, so that new requests wait too.
                await asyncio.sleep(error.retry_after)
                delay = 0
            if self._wanted or errors.may_pass(error):
                self.request_later(delay, draw)
        else:
            self._backoff.reset()
            if self._wanted:
                self._queue.join(self._begin, may_wait=self._may_wait)
