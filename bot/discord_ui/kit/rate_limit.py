"""Staying under Discord's global rate limit, with the most urgent requests first."""

import asyncio
import heapq
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from enum import IntEnum
from itertools import count

REQUESTS_A_SECOND = 45
"""For the whole bot. Discord allows 50, and the rest is left for emojis and announcements."""


class Urgency(IntEnum):
    MOVE = 0
    PING = 1
    TIDYING = 2


class GlobalRateLimit:
    """Only requests made with the bot's own token count. An interaction's token is exempt."""

    def __init__(self, per_second: int, clock: Callable[[], float]) -> None:
        self._per_second = per_second
        self._clock = clock
        self._under_way = 0
        self._spent: deque[float] = deque()
        self._waiting: list[tuple[Urgency, int, asyncio.Future[None]]] = []
        self._arrivals = count()
        self._timer: asyncio.TimerHandle | None = None

    @property
    def has_room(self) -> bool:
        now = self._clock()
        while self._spent and not 0 <= now - self._spent[0] < 1:
            self._spent.popleft()
        return self._under_way + len(self._spent) < self._per_second

    @asynccontextmanager
    async def spending(self, urgency: Urgency) -> AsyncIterator[None]:
        """Wait for room to make one request.

        The request counts until a second after it ends, as Discord may have seen it that late.
        """
        turn = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (urgency, next(self._arrivals), turn))
        if self._timer is None:
            self._admit()
        try:
            await turn
            yield
        finally:
            if turn.done() and not turn.cancelled():
                self._under_way -= 1
                self._spent.append(self._clock())

    def _admit(self) -> None:
        now, self._timer = self._clock(), None
        while self._waiting and self.has_room:
            _, _, turn = heapq.heappop(self._waiting)
            if not turn.cancelled():
                turn.set_result(None)
                self._under_way += 1
        if self._waiting:
            wait = max(0.001, self._spent[0] + 1 - now) if self._spent else 1
            self._timer = asyncio.get_running_loop().call_later(wait, self._admit)
