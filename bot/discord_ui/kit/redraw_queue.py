"""The order in which the redraws of all tables begin, which matters when the CPU runs short."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable

from bot.background import Background

Begin = Callable[[], None]

TURNS_APART = 20
"""Turns of the event loop: more than an answer takes, so that it meets one redraw at most."""


class RedrawQueue:
    """Lets redraws begin one at a time, and the event loop look for clicks in between.

    An answer takes some ten turns of the loop, and each turn lasts until all that is ready has
    run. Without this, a rush of moves would put its redraws in front of every step of every
    answer. It never waits for Discord, and a loop with time to spare turns in microseconds.
    """

    def __init__(self, background: Background) -> None:
        self._background = background
        self._first: OrderedDict[Begin, None] = OrderedDict()
        self._last: OrderedDict[Begin, None] = OrderedDict()
        self._is_running = False

    def join(self, begin: Begin, *, may_wait: bool) -> None:
        """One that may wait lets all others pass. Joining the same line again keeps its place."""
        line, other = (self._last, self._first) if may_wait else (self._first, self._last)
        line[begin] = None
        other.pop(begin, None)
        if not self._is_running:
            self._is_running = True
            self._background.start(self._run)

    async def _run(self) -> None:
        try:
            while line := self._first or self._last:
                begin, _ = line.popitem(last=False)
                begin()
                for _ in range(TURNS_APART):
                    await asyncio.sleep(0)
        finally:
            self._is_running = False
