"""The order in which the redraws of all tables begin, which matters when the CPU runs short."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable

from bot.background import Background
from bot.discord_ui.kit.backlog import Backlog

Begin = Callable[[], None]

TURNS_APART = 20
"""Turns of the event loop: more than an answer takes, so that it meets one redraw at most."""
SHORT_LINE = 4
"""About one move's redraws. So few cannot hold up an answer, and begin without a gap."""
MOST_THAT_MAY_WAIT = 1000
"""With more than this many, the oldest begins out of its turn."""
WAIT_FOR_ROOM = 0.02


class RedrawQueue:
    """Lets a rush of redraws begin one at a time, and the event loop look for clicks in between.

    An answer takes some ten turns of the loop, and each turn lasts until all that is ready has
    run. Without this, a rush of moves would put its redraws in front of every step of every
    answer. A message is in the queue only once, however often it changes.
    """

    def __init__(self, background: Background, backlog: Backlog) -> None:
        self._background, self._backlog = background, backlog
        self._first: OrderedDict[Begin, None] = OrderedDict()
        self._last: OrderedDict[Begin, None] = OrderedDict()
        self._is_running = False

    def join(self, begin: Begin, *, may_wait: bool) -> None:
        """A redraw that may wait lets all others pass. Joining a line again keeps the place."""
        line = self._last if may_wait else self._first
        if begin in line:
            return
        self.leave(begin)
        line[begin] = None
        if not may_wait:
            self._backlog.add(begin)
        elif len(line) > MOST_THAT_MAY_WAIT:
            self._begin_oldest(line)
        if not self._is_running:
            self._is_running = True
            self._background.start(self._run)

    def leave(self, begin: Begin) -> None:
        self._first.pop(begin, None)
        self._last.pop(begin, None)
        self._backlog.remove(begin)

    def _begin_oldest(self, line: OrderedDict[Begin, None]) -> None:
        self.leave(begin := next(iter(line)))
        begin()

    async def _run(self) -> None:
        try:
            while line := self._first or self._last:
                if not self._backlog.has_room:
                    await asyncio.sleep(WAIT_FOR_ROOM)
                    continue
                self._begin_oldest(line)
                if len(self._first) + len(self._last) >= SHORT_LINE:
                    for _ in range(TURNS_APART):
                        await asyncio.sleep(0)
        finally:
            self._is_running = False
