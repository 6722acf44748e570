"""Working through servers' recounts in the background."""

import logging
from collections.abc import Callable

from bot.background import Background, Timer, traced
from bot.league import counting
from bot.storage.database import Database, StorageError

log = logging.getLogger(__name__)

RETRY_AFTER = 60


class Recounter:
    """Servers take turns batch by batch, so a small one never waits for a large one to finish."""

    def __init__(
        self,
        database: Database,
        background: Background,
        serves: Callable[[int], bool],
        on_finished: Callable[[], None],
    ) -> None:
        self._database, self._serves, self._on_finished = database, serves, on_finished
        self._timer = Timer(background)
        self._is_working = self._is_wanted = False

    def wake(self) -> None:
        self._is_wanted = True
        if not self._is_working:
            self._timer.set(0, self._take_turns)

    def stop(self) -> None:
        self._timer.cancel()

    async def _take_turns(self) -> None:
        """One batch for each server. Between rounds there is only a timer, which closing stops."""
        if self._is_working:
            return
        self._is_working, self._is_wanted, failed = True, False, False
        try:
            async with self._database.read() as session:
                waiting = await counting.servers_recounting(session)
            for guild_id in filter(self._serves, waiting):
                failed |= not await self._take_turn(guild_id)
        except StorageError as error:
            log.warning("A recount could not reach the database: %s", error)
            failed = True
        finally:
            self._is_working = False
        if self._is_wanted or failed:
            self._timer.set(0 if self._is_wanted else RETRY_AFTER, self._take_turns)

    async def _take_turn(self, guild_id: int) -> bool:
        """False after a bug, which must not hold up the other servers."""
        try:
            async with self._database.paced(), self._database.write() as session:
                has_more = await counting.recount_some(session, guild_id, counting.MATCHES_A_BATCH)
        except StorageError:
            raise
        except Exception as bug:
            log.error("A recount failed (server %s): %s", guild_id, traced(bug))
            return False
        if has_more:
            self._is_wanted = True
        else:
            self._on_finished()
        return True
