"""The runner of timed jobs: work that falls due without anyone asking for it.

A job is one async function. It reads the database, does whatever is due, and returns the moment
when it is next due. It must keep nothing that matters in memory. Every job runs when the bot
starts, so a crash then loses no work, and an extra run does no harm.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

from bot.background import Background, traced
from bot.backoff import Backoff
from bot.storage.errors import StorageError

log = logging.getLogger(__name__)

Due = datetime | None
"""When a job should run next, or None if it has nothing to wait for."""

AT_ONCE = datetime.min.replace(tzinfo=UTC)
"""A long job does one batch and returns this, so that a shutdown need not wait for the rest."""

LONGEST_REST = timedelta(days=1)
"""Every job runs at least this often. Timers drift, and stand still while a machine sleeps."""


def earliest(*moments: Due) -> Due:
    return min(filter(None, moments), default=None)


class JobRunner:
    """Starts all of a process's jobs together, and stops them together."""

    def __init__(self, now: Callable[[], datetime]) -> None:
        self.now = now
        self.is_running = False
        self.background = Background()
        self._jobs: set[Job] = set()

    def add(self, name: str, work: Callable[[], Awaitable[Due]], *, once: bool = False) -> "Job":
        """Run `work` now, or when the runner starts, and after that whenever it is due or woken.

        `name` is for the log. With `once`, the job is finished when it returns None. Whoever adds
        such a job must add it again after a restart, if the database shows it to be unfinished.
        """
        job = Job(self, name, work, once=once)
        self._jobs.add(job)
        job.wake()
        return job

    def forget(self, job: "Job") -> None:
        self._jobs.discard(job)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """On leaving, no new run starts. Runs under way have a few seconds to finish."""
        self.is_running = True
        for job in self._jobs:
            job.wake()
        try:
            yield
        finally:
            self.is_running = False
            await self.background.close()
            for job in self._jobs:
                job.cancel_timer()


class Job:
    """Runs of one job never overlap. Between runs there is only a timer, and no waiting task."""

    def __init__(
        self, runner: JobRunner, name: str, work: Callable[[], Awaitable[Due]], *, once: bool
    ) -> None:
        self._runner, self._name, self._work, self._once = runner, name, work, once
        self._backoff = Backoff()
        self._timer: asyncio.Handle | None = None
        self._is_running = self._was_woken = self._has_failed = False

    def wake(self) -> None:
        """Run now. If a run is under way, run again after it, as that run may miss the change."""
        self._was_woken = True
        if self._runner.is_running and not self._is_running:
            self._is_running = True
            self.cancel_timer()
            self._runner.background.start(self._run)

    async def attempt(self, step: Awaitable[Due], about: str = "") -> Due:
        """Await one step of a run, so that its failure does not hold up the other steps.

        A failure is logged, with `about` if given, and the job runs again after backing off.
        """
        name = f"{self._name} ({about})" if about else self._name
        try:
            return await step
        except StorageError as error:
            log.warning("The database held up %s, which will be tried again: %s", name, error)
        except Exception as bug:
            log.error("A bug held up %s, which will be tried again: %s", name, traced(bug))
        self._has_failed = True
        return None

    async def attempt_each(self, steps: Iterable[tuple[str, Awaitable[Due]]]) -> Due:
        """Attempt each `(about, step)` pair in turn, and return the earliest time that is due."""
        return earliest(*[await self.attempt(step, about) for about, step in steps])

    def cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    async def _run(self) -> None:
        self._was_woken = self._has_failed = False
        try:
            due = await self.attempt(self._work())
        finally:
            self._is_running = False
        now = self._runner.now()
        if self._has_failed:
            due = earliest(due, now + timedelta(seconds=self._backoff.failed()))
        else:
            self._backoff.reset()
        if self._was_woken or (due and due <= now):
            self.wake()
        elif due is None and self._once:
            self._runner.forget(self)
        else:
            rest = min(due - now, LONGEST_REST) if due else LONGEST_REST
            self._timer = asyncio.get_running_loop().call_later(rest.total_seconds(), self.wake)
