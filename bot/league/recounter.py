"""The job that works through servers' recounts."""

from collections.abc import Callable

from bot.jobs import AT_ONCE, Due, JobRunner
from bot.league import counting
from bot.storage.database import Database


class Recounter:
    """Servers take turns batch by batch, so a small one never waits for a large one to finish."""

    def __init__(
        self,
        database: Database,
        jobs: JobRunner,
        serves: Callable[[int], bool],
        on_finished: Callable[[], None],
    ) -> None:
        self._database, self._serves, self._on_finished = database, serves, on_finished
        self.job = jobs.add("a recount", self._take_turns)

    async def _take_turns(self) -> Due:
        async with self._database.read() as session:
            waiting = await counting.servers_recounting(session)
        return await self.job.attempt_each(
            (f"server {guild_id}", self._recount_a_batch(guild_id))
            for guild_id in filter(self._serves, waiting)
        )

    async def _recount_a_batch(self, guild_id: int) -> Due:
        async with self._database.paced(), self._database.write() as session:
            has_more = await counting.recount_some(session, guild_id, counting.MATCHES_A_BATCH)
        if has_more:
            return AT_ONCE
        self._on_finished()
        return None
