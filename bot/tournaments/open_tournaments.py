"""Every running tournament of this process. A channel has at most one."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from datetime import datetime
from typing import TypeVarTuple

from bot.jobs import JobRunner
from bot.storage.database import Database
from bot.tables.open_tables import OpenTables
from bot.tables.view import TableView
from bot.tournaments import schedule, store
from bot.tournaments.listener import TournamentListener
from bot.tournaments.live import LiveTournament, TournamentServices
from bot.tournaments.refusals import HasEnded
from bot.tournaments.stage_tables import OPENER
from bot.tournaments.tournament import Cancellation, Tournament

Arguments = TypeVarTuple("Arguments")


class OpenTournaments:
    _services: TournamentServices

    def __init__(self, database: Database, tables: OpenTables, now: Callable[[], datetime]) -> None:
        self._live: dict[int, LiveTournament] = {}
        self._lost_threads: set[int] = set()
        """Deleted or locked threads. A table can report one before its tournament is loaded."""
        self._database, self._tables, self._now = database, tables, now
        tables.openers[OPENER] = self

    @asynccontextmanager
    async def opened(
        self, listener: TournamentListener, jobs: JobRunner, serves: Callable[[int], bool]
    ) -> AsyncIterator[None]:
        """Continue the stored tournaments of this process's servers. Open `OpenTables` first."""
        self._services = TournamentServices(
            self._database,
            self._tables,
            self._now,
            jobs,
            self._forget,
            self._lost_threads,
            listener,
        )
        async with self._database.read() as session:
            for tournament_id, guild_id in await store.unannounced(session):
                if serves(guild_id):
                    self._add(tournament_id, guild_id)
        yield

    async def create(self, tournament: Tournament, organiser_name: str) -> None:
        async with self._database.write() as session:
            await store.add(session, tournament, organiser_name)
        self._add(tournament.id, tournament.venue.guild_id)

    async def update(
        self,
        tournament_id: int,
        change: Callable[[Tournament, *Arguments], Tournament],
        *arguments: *Arguments,
    ) -> Tournament:
        """Store a change, or raise a refusal or a `StorageError` and change nothing."""
        if (live := self._live.get(tournament_id)) is None:
            raise HasEnded
        try:
            return await live.change(lambda tournament: change(tournament, *arguments))
        finally:
            live.job.wake()  # a write whose connection broke may have gone through

    async def close_gone(self, guild_id: int, channel_id: int | None = None) -> None:
        """Cancel the tournament of a deleted channel, or every tournament of a server."""
        if not any(live.guild_id == guild_id for live in self._live.values()):
            return
        async with self._database.read() as session:
            running = await store.running_in(session, guild_id)
        for tournament in running:
            if channel_id in (None, tournament.venue.channel_id):
                why, now = Cancellation.NO_CHANNEL, self._now()
                with suppress(HasEnded):
                    await self.update(tournament.id, schedule.cancel, why, now)

    def wake(self, guild_id: int | None = None) -> None:
        """Wake one server's tournaments, or every server's, after a change outside them."""
        for live in self._live.values():
            if guild_id in (None, live.guild_id):
                live.job.wake()

    def table_closed(self, view: TableView) -> None:
        self.wake(view.guild_id)

    def channel_gone(self, view: TableView) -> None:
        self._lost_threads.add(view.channel_id)
        self.wake(view.guild_id)

    def _forget(self, tournament_id: int) -> None:
        self._live.pop(tournament_id, None)  # a late click can make an ended job run again

    def _add(self, tournament_id: int, guild_id: int) -> None:
        self._live[tournament_id] = LiveTournament(self._services, tournament_id, guild_id)
