"""Computer moves for live tables, where thinking must never hold up anyone else."""

import asyncio
import logging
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


class Thinker:
    """Searches in at most `workers` processes, which start when a hard player first needs one.

    No search ever queues. If every worker is busy, or one dies or overruns, normal moves instead.
    """

    def __init__(self, workers: int, patience: float = PATIENCE) -> None:
        self._workers = workers
        self._patience = patience
        self._pool: WorkerPool | None = None
        self._searches: list[Future[Any]] = []

    async def choose(self, game: str, level: Level, view: Any, seed: str) -> Any:
        """The move for this view. The caller drops it if the question has passed meanwhile."""
        if level is not Level.HARD:
            return players.choose(game, level, view, seed)
        # A search that was given up on still occupies its worker until it ends.
        self._searches = [search for search in self._searches if not search.done()]
        if len(self._searches) < self._workers and (move := await self._search(game, view, seed)):
            return move
        return players.suggest(game, view, seed)

    async def aclose(self) -> None:
        self._workers = 0
        pool, self._pool = self._pool, None
        if pool:
            await asyncio.to_thread(pool.end)

    async def _search(self, game: str, view: Any, seed: str) -> Any | None:
        pool = self._pool
        try:
            pool = self._pool = pool or WorkerPool(self._workers)
            search = pool.submit(players.choose, game, Level.HARD, view, seed)
            self._searches.append(search)
            return await asyncio.wait_for(asyncio.wrap_future(search), self._patience)
        except TimeoutError:
            log.info("A search gave no answer in time, so normal moved instead")
        except (BrokenProcessPool, OSError) as error:
            if pool and pool is self._pool:
                log.warning("A search worker was lost (%r), so normal moved instead", error)
                self._pool = None
                pool.shutdown(wait=False)
        except Exception as bug:
            log.error("A search of %s failed, so normal moved instead: %s", game, traced(bug))
        return None
