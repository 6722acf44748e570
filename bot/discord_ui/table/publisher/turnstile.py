"""The order in which the redraws of all tables begin, which matters when the CPU runs short."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable

from bot.background import Background

Begin = Callable[[], None]


class Turnstile:
    """Lets redraws begin one at a time, and the event loop look for clicks in between.

    An answer takes some ten turns of the loop, and each turn lasts until all that is ready has
    run. Without this, a rush of moves would put its redraws in front of every step of every
    answer. It never waits for Discord, so while the loop has time to spare it delays nothing.
    """

    def __init__(self, background: Background) -> None:
        self._background = background
        self._first: OrderedDict[Begin, None] = OrderedDict()
        self._last: OrderedDict[Begin, None] = OrderedDict()
        self._is_turning = False

    def join(self, begin: Begin, *, may_wait: bool) -> None:
        """One that may wait lets all others pass. Joining the same line again keeps its place."""
        line, other = (self._last, self._first) if may_wait else (self._first, self._last)
        line[begin] = None
        other.pop(begin, None)
        if not self._is_turning:
            self._is_turning = True
            self._background.start(self._turn)

    async def _turn(self) -> None:
        try:
            while line := self._first or self._last:
                begin, _ = line.popitem(last=False)
                begin()
                await asyncio.sleep(0)
        finally:
            self._is_turning = False
