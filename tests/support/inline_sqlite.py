"""SQLite on the event loop's own thread, which makes a SimCord test about a sixth cheaper.

The same SQL runs on the same file. Each answer comes as soon as aiosqlite's thread could give it,
two turns of the loop later, so other tasks still run during every query. But waiting for a lock on
the file would block the loop, so a test that holds one overrides the `simcord_sqlite` fixture.
"""

import asyncio
from contextlib import contextmanager
from types import SimpleNamespace
from unittest.mock import patch

from aiosqlite import core

from bot.storage import engines

# No simulated test cuts the power, so none needs to wait for the disk.
UNSYNCED = {
    use: [pragma.replace("synchronous=FULL", "synchronous=OFF") for pragma in pragmas]
    for use, pragmas in engines._PRAGMAS.items()
}


class InlineQueue:
    """Runs each job at once, in place of the queue that leads to aiosqlite's thread."""

    def __init__(self):
        self.unanswered = set()

    def put_nowait(self, item):
        future, job = item
        try:
            answer, outcome = core.set_result, job()
        except Exception as error:
            answer, outcome = core.set_exception, error
        if future:
            self.unanswered = {other for other in self.unanswered if not other.done()} | {future}
            future.get_loop().call_soon(answer, future, outcome)

    def wait(self, tasks, *, timeout, **options):
        """SimCord's wait for the bot, which cannot be idle during a query and so is polled less."""
        is_busy = any(not future.done() for future in self.unanswered)
        return asyncio.wait(tasks, timeout=max(timeout, 0.02) if is_busy else timeout, **options)


@contextmanager
def inline_sqlite():
    queue = InlineQueue()
    with (
        patch.dict(engines._PRAGMAS, UNSYNCED),
        patch.object(core, "SimpleQueue", lambda: queue),
        patch.object(core, "Thread", lambda **_: SimpleNamespace(start=lambda: None)),
        patch("simcord.env.asyncio", SimpleNamespace(**vars(asyncio) | {"wait": queue.wait})),
    ):
        yield
