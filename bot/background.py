"""Work that outlives the request that started it."""

import asyncio
import logging
import traceback
from collections.abc import Callable, Coroutine
from typing import Any

log = logging.getLogger(__name__)

Work = Callable[[], Coroutine[Any, Any, object]]


def traced(bug: BaseException) -> str:
    """A traceback for the log. It leaves out the error's text, which could quote a hand."""
    cause = f"{traced(bug.__cause__)}\nwhich caused " if bug.__cause__ else ""
    frames = "".join(traceback.format_tb(bug.__traceback__)).rstrip()
    return f"{cause}{type(bug).__qualname__}\n{frames}"


class Background:
    """Short tasks, started now or by a timer, that are closed together. Failures are logged.

    No task waits on a queue or polls: between tasks there is only a timer.
    """

    def __init__(self) -> None:
        # The event loop holds tasks weakly, so an unreferenced task can vanish while it runs.
        self._tasks: set[asyncio.Task[object]] = set()
        self._closing = False
        self._closed = False

    def start(self, work: Work) -> None:
        if self._closed:
            return
        task = asyncio.create_task(work())
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def later(self, seconds: float, work: Work) -> asyncio.Handle:
        loop = asyncio.get_running_loop()
        if seconds <= 0:
            return loop.call_soon(self._fall_due, work)
        return loop.call_later(seconds, self._fall_due, work)

    async def close(self, grace: float = 3) -> None:
        """Stop the timers, give all tasks `grace` seconds to finish, and then cancel them."""
        self._closing = True
        clock = asyncio.get_running_loop().time
        end = clock() + grace
        while self._tasks and clock() < end:
            await asyncio.wait(self._tasks, timeout=end - clock())
        self._closed = True
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _fall_due(self, work: Work) -> None:
        if not self._closing:
            self.start(work)

    def _finished(self, task: asyncio.Task[object]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A background task failed: %s", traced(error))


class Timer:
    """Starts work after a delay. Setting the timer again replaces the work that was waiting."""

    def __init__(self, background: Background) -> None:
        self._background = background
        self._handle: asyncio.Handle | None = None

    def set(self, seconds: float, work: Work) -> None:
        self.cancel()
        self._handle = self._background.later(seconds, work)

    def cancel(self) -> None:
        if self._handle:
            self._handle.cancel()
