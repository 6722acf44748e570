"""One running tournament, which does whatever is due each time that it is woken.

It keeps no state of its own that matters: each pass compares the stored tournament with the
clock, the open tables and the match history. So it makes no difference what was missed.
"""

import asyncio
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy.ext.asyncio import AsyncSession

from bot.background import Background, Timer, traced
from bot.league import erasure
from bot.league.moderation import excluded_from
from bot.storage.database import Database, StorageError
from bot.tables.open_tables import OpenTables
from bot.tournaments import entries, gaps, schedule, store, substitutes
from bot.tournaments.listener import ChannelGone, TournamentListener, TryLater
from bot.tournaments.refusals import HasEnded
from bot.tournaments.results import new_results
from bot.tournaments.stage_tables import StageTables
from bot.tournaments.tournament import Cancellation, Tournament

log = logging.getLogger(__name__)

RETRY_AFTER = 10
RETRY_BUG_AFTER = 300
LONGEST_REST = timedelta(hours=1)
"""Timers drift from the calendar, and stand still while a machine sleeps."""


@dataclass(frozen=True)
class TournamentServices:
    """What all running tournaments share."""

    database: Database
    tables: OpenTables
    now: Callable[[], datetime]
    background: Background
    forget: Callable[[int], object]
    lost_threads: set[int]
    listener: TournamentListener


class LiveTournament:
    def __init__(self, services: TournamentServices, tournament_id: int, guild_id: int) -> None:
        self.id, self.guild_id = tournament_id, guild_id
        self.timer = Timer(services.background)
        self._tables = StageTables(
            services.database,
            services.tables,
            services.listener,
            services.lost_threads,
            self.change,
        )
        self._services = services
        self._is_wanted = self._is_running = False

    async def change(self, make: Callable[[Tournament], Tournament]) -> Tournament:
        """Store a change, or raise a refusal or a `StorageError` and change nothing."""
        async with self._services.database.write() as session:
            before = await store.load_locked(session, self.id)
            if before is None or before.ended_at:
                raise HasEnded
            await _save(session, before, after := make(before))
        self._services.listener.changed(self.id)
        return after

    def wake(self) -> None:
        """Make a pass now, or once more if one is under way."""
        self._is_wanted = True
        if not self._is_running:
            self._is_running = True
            self._services.background.start(self._run)

    async def _run(self) -> None:
        try:
            while self._is_wanted:
                self._is_wanted = False
                if (rest := await self._attempt()) is None:
                    self.timer.cancel()
                    self._services.forget(self.id)
                    return
                self.timer.set(rest, self._wake_up)
        finally:
            self._is_running = False

    async def _wake_up(self) -> None:
        self.wake()

    async def _attempt(self) -> float | None:
        try:
            return await self._advance()
        except HasEnded:  # during this pass
            return 0
        except StorageError as error:
            log.error("Could not save tournament %s: %s", self.id, error)
            return RETRY_AFTER
        except Exception as bug:
            log.error("A bug held up tournament %s: %s", self.id, traced(bug))
            return RETRY_BUG_AFTER

    async def _advance(self) -> float | None:
        """Give the seconds until the next pass, or None if it needs no more."""
        now = self._services.now()
        is_reachable = self._services.listener.is_reachable(self.guild_id)
        if tournament := await self._catch_up(now, is_reachable):
            # Find a substitute first. A table that heard of the withdrawal could deal at once.
            if await self._fill_final(tournament, now):
                return 0
            await self._tables.follow(tournament, now, is_reachable=is_reachable)
        if tournament is None or tournament.ended_at:
            self._services.listener.ended(self.id)
            return None
        moments = [now + LONGEST_REST, gaps.next_check(tournament, now, is_reachable=is_reachable)]
        if tournament.hold:
            is_owed = is_reachable and tournament.hold.ends_at is None
            rest = await self._announce_hold(tournament, now) if is_owed else None
        elif schedule.is_time_to_seat(tournament, now):
            await self._end_break(tournament, now)
            return 0
        else:
            rest = await self._open_tables(tournament)
            moments.append(schedule.next_moment(tournament, now))
        until = (min(filter(None, moments)) - self._services.now()).total_seconds()
        return until if rest is None else min(rest, until)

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

    async def _announce_hold(self, tournament: Tournament, now: datetime) -> float:
        """Mention the players and the organiser, and give the seconds until the next pass."""
        try:
            await self._services.listener.announce_hold(tournament)
        except TryLater as later:
            return later.seconds
        await self.change(partial(gaps.announced, now=now))
        return 0

    async def _end_break(self, tournament: Tournament, now: datetime) -> None:
        if await self._withdraw_departed(tournament, schedule.finalists(tournament)):
            return
        seating = await asyncio.to_thread(schedule.next_tables, tournament)

        def begin(latest: Tournament) -> Tournament:
            """Unless someone has joined, left or extended the break meanwhile."""
            return schedule.end_break(latest, seating, now) if latest == tournament else latest

        await self.change(begin)

    async def _fill_final(self, tournament: Tournament, now: datetime) -> bool:
        """Take one step towards filling a seat that a finalist has left. False if none is due."""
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
        """Withdraw those of the entrants who have left the server, and say whether any had."""
        user_ids = [tournament.entrants[number].user_id for number in numbers]
        if departed := await self._services.listener.departed(self.guild_id, user_ids):
            await self.change(partial(entries.without, user_ids=departed))
        return bool(departed)

    async def _open_tables(self, tournament: Tournament) -> float | None:
        """One table's trouble holds up no other. Give the seconds until the next pass, if any."""
        rests: list[float] = []
        for index, planned in tournament.open_tables.items():
            if self._tables.needs_opening(planned) and not tournament.hold:
                try:
                    tournament = await self._tables.open(tournament, index, self._services.now())
                except TryLater as later:
                    rests.append(later.seconds)
                except ChannelGone:
                    return await self._give_up()
                else:
                    rests.append(0)
        return min(rests, default=None)

    async def _give_up(self) -> float:
        now = self._services.now()
        await self.change(lambda one: schedule.cancel(one, Cancellation.NO_CHANNEL, now))
        return 0


async def _save(session: AsyncSession, before: Tournament, after: Tournament) -> None:
    if after != before:
        await store.save(session, before, after)
