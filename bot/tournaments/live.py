"""The job that runs one tournament.

Each run compares the stored tournament with the clock, the open tables and the match history, and
does whatever is due. So it makes no difference what was missed while the bot was down.
"""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy.ext.asyncio import AsyncSession

from bot.jobs import AT_ONCE, Due, JobRunner, earliest
from bot.league import erasure
from bot.league.moderation import excluded_from
from bot.storage.database import Database
from bot.tables.open_tables import OpenTables
from bot.tournaments import entries, gaps, schedule, store, substitutes
from bot.tournaments.listener import ChannelGone, TournamentListener, TryLater
from bot.tournaments.refusals import HasEnded
from bot.tournaments.results import new_results
from bot.tournaments.stage_tables import StageTables
from bot.tournaments.tournament import Cancellation, Tournament

CHECK_EVERY = timedelta(hours=1)
"""Timers drift from the calendar, and a tournament should start on time."""


@dataclass(frozen=True)
class TournamentServices:
    """What all running tournaments share."""

    database: Database
    tables: OpenTables
    now: Callable[[], datetime]
    jobs: JobRunner
    forget: Callable[[int], object]
    lost_threads: set[int]
    listener: TournamentListener


class LiveTournament:
    def __init__(self, services: TournamentServices, tournament_id: int, guild_id: int) -> None:
        self.id, self.guild_id = tournament_id, guild_id
        self._tables = StageTables(
            services.database,
            services.tables,
            services.listener,
            services.lost_threads,
            self.change,
        )
        self._services = services
        self.job = services.jobs.add(f"tournament {tournament_id}", self._run, once=True)

    async def change(self, make: Callable[[Tournament], Tournament]) -> Tournament:
        """Store a change, or raise a refusal or a `StorageError` and change nothing."""
        async with self._services.database.write() as session:
            before = await store.load_locked(session, self.id)
            if before is None or before.ended_at:
                raise HasEnded
            await _save(session, before, after := make(before))
        self._services.listener.changed(self.id)
        return after

    async def _run(self) -> Due:
        try:
            return await self._advance()
        except HasEnded:  # it was cancelled during this run, and its tables have yet to close
            return AT_ONCE

    async def _advance(self) -> Due:
        now = self._services.now()
        is_reachable = self._services.listener.is_reachable(self.guild_id)
        if tournament := await self._catch_up(now, is_reachable):
            # Find a substitute first. A table that heard of the withdrawal could deal at once.
            if await self._fill_final(tournament, now):
                return AT_ONCE
            await self._tables.follow(tournament, now, is_reachable=is_reachable)
        if tournament is None or tournament.ended_at:
            self._services.listener.ended(self.id)
            self._services.forget(self.id)
            return None
        due = earliest(
            now + CHECK_EVERY, gaps.next_check(tournament, now, is_reachable=is_reachable)
        )
        if tournament.hold:
            is_unannounced = is_reachable and tournament.hold.ends_at is None
            return earliest(
                due, await self._announce_hold(tournament, now) if is_unannounced else None
            )
        if schedule.is_time_to_seat(tournament, now):
            await self._end_break(tournament, now)
            return AT_ONCE
        return earliest(
            due, schedule.next_moment(tournament, now), await self._open_tables(tournament)
        )

    async def _catch_up(self, now: datetime, is_reachable: bool) -> Tournament | None:
        """Take in what has happened elsewhere: results, exclusions, and the passing of time."""
        services = self._services
        async with services.database.write() as session:
            before = await store.load_locked(session, self.id)
            if before is None or before.ended_at:
                return before
            results = await new_results(session, before, lambda n: bool(services.tables.find(n)))
            out = {*await excluded_from(session, self.guild_id), *await erasure.unfinished(session)}
            after = schedule.with_results(entries.without(before, out), results)
            after = gaps.with_lost_threads(after, services.lost_threads, now)
            after = gaps.follow(after, now, is_reachable=is_reachable)
            after = schedule.follow_clock(after, now)
            await _save(session, before, after)
        services.listener.changed(self.id)
        return after

    async def _announce_hold(self, tournament: Tournament, now: datetime) -> Due:
        try:
            await self._services.listener.announce_hold(tournament)
        except TryLater as later:
            return self._after(later)
        await self.change(partial(gaps.announced, now=now))
        return AT_ONCE

    async def _end_break(self, tournament: Tournament, now: datetime) -> None:
        if await self._withdraw_departed(tournament, schedule.finalists(tournament)):
            return
        seating = await asyncio.to_thread(schedule.next_tables, tournament)

        def begin(latest: Tournament) -> Tournament:
            """Begin the stage, unless someone joined, left or extended the break during seating."""
            return schedule.end_break(latest, seating, now) if latest == tournament else latest

        await self.change(begin)

    async def _fill_final(self, tournament: Tournament, now: datetime) -> bool:
        """Take one step towards filling a seat that a finalist has left. False if not needed."""
        if tournament.ended_at or not (tournament.open_tables and tournament.stages[-1].is_final):
            return False
        planned = tournament.open_tables[0]
        table = self._services.tables.find(planned.id)
        seated = [seat.user_id for seat in table.seats] if table else []
        if made := substitutes.unrecorded_offer(tournament, seated):
            await self.change(partial(substitutes.with_offer, offer=made))
            return True
        is_too_late = table.state is not None if table else planned.was_opened
        if is_too_late or (offer := substitutes.next_offer(tournament)) is None:
            return False
        if not await self._withdraw_departed(tournament, [offer.number]):
            await self._tables.offer_seat(tournament, offer, now)
        return True

    async def _withdraw_departed(self, tournament: Tournament, numbers: Sequence[int]) -> bool:
        """Withdraw any of these entrants who have left the server. True if any had left."""
        user_ids = [tournament.entrants[number].user_id for number in numbers]
        if departed := await self._services.listener.departed(self.guild_id, user_ids):
            await self.change(partial(entries.without, user_ids=departed))
        return bool(departed)

    async def _open_tables(self, tournament: Tournament) -> Due:
        """Open each table that needs it. A table that has to wait does not hold up the others."""
        due = None
        for index, planned in tournament.open_tables.items():
            if self._tables.needs_opening(planned) and not tournament.hold:
                try:
                    tournament = await self._tables.open(tournament, index, self._services.now())
                except TryLater as later:
                    due = earliest(due, self._after(later))
                except ChannelGone:
                    await self._give_up()
                    return AT_ONCE
                else:
                    due = AT_ONCE
        return due

    async def _give_up(self) -> None:
        now = self._services.now()
        await self.change(lambda one: schedule.cancel(one, Cancellation.NO_CHANNEL, now))

    def _after(self, later: TryLater) -> datetime:
        return self._services.now() + timedelta(seconds=later.seconds)


async def _save(session: AsyncSession, before: Tournament, after: Tournament) -> None:
    if after != before:
        await store.save(session, before, after)
