"""Making reviews in the search pool: one at a time for each user, and in the order asked for."""

import asyncio
import logging
from functools import partial
from typing import Any, NamedTuple

from bot.background import traced
from bot.coach import retries, store
from bot.coach.analysis import Analysis
from bot.coach.findings import Finding, Review
from bot.coach.refusals import AlreadyBusy, CoachIsOff
from bot.coach.retries import Comparison
from bot.coach.store import OwnMatch
from bot.computer.thinker import NoWorker, Thinker
from bot.storage.database import Database, StorageError

log = logging.getLogger(__name__)


class ReviewJob(NamedTuple):
    match_id: int
    analysis: Analysis
    task: asyncio.Task[Review]
    """The task finishes once the review is stored."""


class Reviewer:
    def __init__(self, database: Database, thinker: Thinker, workers: int, effort: float) -> None:
        self._database, self._run, self._effort = database, thinker.in_spare_time, effort
        self._is_on = workers > 0
        # Limit how many reviews run at once, or the first user to ask would wait as long as the
        # last.
        self._room = asyncio.Semaphore(workers)
        self._jobs: dict[int, ReviewJob] = {}
        self._comparing: set[int] = set()

    def start(self, match: OwnMatch) -> ReviewJob:
        """Start making a review, or return the job that is already making it."""
        user_id, job = match.user_id, self._jobs.get(match.user_id)
        if job and job.match_id == match.id:
            return job
        self._check_is_free(user_id)
        analysis = Analysis(match.game, match.decisions, str(match.id), self._run, self._effort)
        task = asyncio.create_task(self._make(match, analysis))
        task.add_done_callback(partial(self._ended, user_id))
        self._jobs[user_id] = ReviewJob(match.id, analysis, task)
        return self._jobs[user_id]

    async def compare(self, match: OwnMatch, mistake: Finding, action: Any) -> Comparison:
        game, decision = match.game, match.decisions[mistake.decision]
        if known := retries.without_rollouts(game, decision, mistake, action):
            return known
        self._check_is_free(match.user_id)
        self._comparing.add(match.user_id)
        try:
            return await retries.compare(
                game, decision, mistake, action, str(match.id), self._run, self._effort
            )
        finally:
            self._comparing.remove(match.user_id)

    async def aclose(self) -> None:
        """Cancel every review. Each starts again when it is next asked for."""
        self._is_on = False
        tasks = [job.task for job in self._jobs.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _check_is_free(self, user_id: int) -> None:
        if not self._is_on:
            raise CoachIsOff
        if user_id in self._jobs or user_id in self._comparing:
            raise AlreadyBusy

    def _ended(self, user_id: int, task: asyncio.Task[Review]) -> None:
        del self._jobs[user_id]
        error = None if task.cancelled() else task.exception()
        if isinstance(error, NoWorker | StorageError):
            log.warning("A review was cut short: %r", error)
        elif error:
            log.error("A review failed: %s", traced(error))

    async def _make(self, match: OwnMatch, analysis: Analysis) -> Review:
        async with self._room:
            review = await analysis.review()
        async with self._database.write() as session:
            await store.save(session, match, review)
        return review
