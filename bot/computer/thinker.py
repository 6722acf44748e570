"""The search pool: moves for live tables first, and other work when it has none to do."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from typing import Any

from bot.background import traced
from bot.computer import players
from bot.computer.levels import Level
from bot.computer.workers import WorkerPool

log = logging.getLogger(__name__)

PATIENCE = 2.0
"""Seconds to wait for a search: enough for a worker to start first, or for a slow machine."""
HUNG_AFTER = 60
"""Seconds. Every job is hundreds of times shorter."""


class NoWorker(Exception):
    """The pool has closed, or the worker that had the job died or hung."""


class Thinker:
    """Searches in at most `workers` processes, which start when a hard player first needs one.

    No search queues behind another. If every worker has one, or one dies or overruns, normal
    moves instead.
    """

    def __init__(
        self, workers: int, patience: float = PATIENCE, hung_after: float = HUNG_AFTER
    ) -> None:
        self._workers = workers
        self._patience, self._hung_after = patience, hung_after
        self._pool: WorkerPool | None = None
        self._searches: list[Future[Any]] = []
        self._spare_jobs: list[Future[Any]] = []
        self._next_spare_job = asyncio.Lock()
        self._job_ended = asyncio.Event()

    async def choose(self, game: str, level: Level, view: Any, seed: str) -> Any:
        """The move for this view. The caller drops it if the question has passed meanwhile."""
        if level is not Level.HARD:
            return players.choose(game, level, view, seed)
        # A search that was given up on still occupies its worker until it ends.
        self._searches = [search for search in self._searches if not search.done()]
        if len(self._searches) < self._workers and (move := await self._search(game, view, seed)):
            return move
        return players.suggest(game, view, seed)

    async def in_spare_time(self, job: Callable[..., Any], *arguments: Any) -> Any:
        """Run a job once a worker has nothing else to do, or raise `NoWorker`.

        It must be short: a search that comes meanwhile waits for it, though for no other.
        """
        pool = None
        try:
            async with self._next_spare_job:
                pool = self._pool
                await self._until_a_worker_is_idle()
                pool = self._started_pool()
                running = self._submit(pool, self._spare_jobs, job, *arguments)
            return await asyncio.wait_for(running, self._hung_after)
        except TimeoutError:
            if pool is self._pool:  # or another job's time-out has replaced it already
                log.warning("A search worker has hung, so new ones will be started")
                await self._end_pool()
            raise NoWorker from None
        except (BrokenProcessPool, OSError) as error:
            self._lose(pool, error)
            raise NoWorker from None

    async def aclose(self) -> None:
        self._workers = 0
        await self._end_pool()

    async def _end_pool(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            await asyncio.to_thread(pool.end)

    async def _search(self, game: str, view: Any, seed: str) -> Any | None:
        pool = None
        try:
            pool = self._started_pool()
            job = players.choose, game, Level.HARD, view, seed
            return await asyncio.wait_for(self._submit(pool, self._searches, *job), self._patience)
        except TimeoutError:
            log.info("A search gave no answer in time, so normal moved instead")
        except (BrokenProcessPool, OSError) as error:
            self._lose(pool, error)
        except Exception as bug:
            log.error("A search of %s failed, so normal moved instead: %s", game, traced(bug))
        return None

    async def _until_a_worker_is_idle(self) -> None:
        while self._workers:
            self._job_ended.clear()
            self._spare_jobs[:] = [job for job in self._spare_jobs if not job.done()]
            searching = sum(not search.done() for search in self._searches)
            if searching + len(self._spare_jobs) < self._workers:
                return
            await asyncio.wait_for(self._job_ended.wait(), self._hung_after)
        raise NoWorker

    def _started_pool(self) -> WorkerPool:
        self._pool = self._pool or WorkerPool(self._workers)
        return self._pool

    def _submit(
        self, pool: WorkerPool, among: list[Future[Any]], job: Callable[..., Any], *arguments: Any
    ) -> asyncio.Future[Any]:
        loop, future = asyncio.get_running_loop(), pool.submit(job, *arguments)
        among.append(future)
        future.add_done_callback(lambda _: loop.call_soon_threadsafe(self._job_ended.set))
        return asyncio.wrap_future(future)

    def _lose(self, pool: WorkerPool | None, error: Exception) -> None:
        if pool and pool is self._pool:
            log.warning("A search worker was lost (%r), so new ones will be started", error)
            self._pool = None
            pool.shutdown(wait=False)
