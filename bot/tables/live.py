"""One open table. It takes one change at a time, and shows nothing until that is stored."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from typing import Protocol

from bot.background import Background, traced
from bot.league.ledger import RatingChange
from bot.rules.contract import Refusal
from bot.storage.database import Database, StorageError
from bot.storage.models.tables import OpenTable
from bot.tables import birthdays, clocks, lobby, play, presence, stopping, store
from bot.tables.dealer import Dealer
from bot.tables.refusals import NoTable
from bot.tables.table import Change, Closing, Table

log = logging.getLogger(__name__)

RETRY_AFTER = 10
"""Seconds before a table tries again to do something that the database failed."""


class Audience(Protocol):
    def show(self, table: Table, ratings: Mapping[int, RatingChange]) -> None:
        """Take note of a stored change. This runs under the table's lock, so it must not wait."""

    def recall(self, table: Table, row: OpenTable) -> None:
        """Take note of a restored table, and of the messages that it had."""

    def conclude(self, table: Table, row: OpenTable, ratings: Mapping[int, RatingChange]) -> None:
        """Show the end of a match that closed just before a crash."""

    def can_click(self, guild_id: int) -> bool:
        """Whether a server's players have been able to reach the bot of late."""


@dataclass(frozen=True)
class House:
    """What all live tables share."""

    database: Database
    dealer: Dealer
    audience: Audience
    now: Callable[[], datetime]
    background: Background
    forget: Callable[[Table], None]


class LiveTable:
    def __init__(self, house: House, table: Table) -> None:
        self.table = table
        self._house = house
        self._lock = asyncio.Lock()
        self._timer: asyncio.Handle | None = None
        self._asleep = False
        self._unsaved: Table | None = None
        """What the last write tried to store, if it failed."""

    async def open(self) -> None:
        """Store a new lobby."""
        async with self._lock:
            try:
                async with self._house.database.write() as session:
                    await store.add(session, self.table, self._house.now())
            except BaseException:
                self._house.forget(self.table)
                self.table = self.table.closed(Closing.BROKEN)
                raise
            log.info("%s opened", self.table.name.capitalize())
            self._adopt(self.table)

    def sleep(self, seconds: float) -> None:
        """Leave a restored table alone for a while, unless someone wakes it."""

        async def wake() -> None:
            self.wake()

        self._asleep = True
        self._timer = self._house.background.later(seconds, wake)

    def wake(self) -> None:
        if self._asleep:
            try:
                self._adopt(self.table)
            except Exception as bug:
                self._house.background.start(partial(self.break_up, bug))

    def stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    async def start(self, user_id: int) -> None:
        async with self._held():
            table = lobby.fill(self.table, user_id)
            async with self._house.database.read() as session:
                lists = await birthdays.for_match(session, table)
            await self._commit(play.begin(table, lists))

    async def move(self, make: Callable[[Table], Change]) -> Table:
        async with self._held():
            await self._commit(make(self.table))
            return self.table

    async def break_up(self, bug: Exception) -> None:
        async with self._lock:
            await self._break_up(bug)

    @asynccontextmanager
    async def _held(self) -> AsyncIterator[None]:
        async with self._lock:
            try:
                if self._unsaved and not self.table.closing:
                    await self._catch_up()
                if self.table.closing:  # while this waited for the lock
                    raise NoTable
                yield
            except (Refusal, StorageError):
                raise
            except Exception as bug:
                await self._break_up(bug)
                raise NoTable from None

    async def _commit(self, change: Change) -> None:
        before, now = self.table, self._house.now()
        if change.table is before:
            return
        table = stopping.follow_votes(presence.follow_absences(change.table))
        table = clocks.follow_change(before, table, now)
        try:
            ratings = await store.save(
                self._house.database, before, Change(table, change.move), now
            )
        except StorageError:
            self._unsaved = table
            with suppress(StorageError):
                await self._catch_up()
            if self.table is not table:
                raise
        else:
            self._adopt(table, ratings)
        self._unsaved = None

    async def _catch_up(self) -> None:
        """Agree with the database again: a write whose connection broke may have gone through."""
        assert self._unsaved
        async with self._house.database.read() as session:
            stored = await store.load(session, self.table.id)
        if stored == self._unsaved or (stored is None and self._unsaved.closing):
            if stored != self.table:
                self._adopt(self._unsaved)
        elif stored is None:
            self._adopt(self.table.closed(Closing.BROKEN))
        elif stored.moves != self.table.moves:
            self._adopt(stored)

    def _adopt(self, table: Table, ratings: Mapping[int, RatingChange] | None = None) -> None:
        news = table.told - self.table.told
        self.table, self._asleep = table, False
        if table.closing:
            log.info("%s closed: %s", table.name.capitalize(), table.closing)
            self.stop_timer()
            self._house.forget(table)
        else:
            self._set_timer(self._house.dealer.wait(table, self._house.now(), news))
        self._house.audience.show(table, ratings or {})

    def _set_timer(self, seconds: float) -> None:
        self.stop_timer()
        self._timer = self._house.background.later(seconds, partial(self._proceed, self.table))

    async def _proceed(self, table: Table) -> None:
        """Do what a timer was set for, unless the table has moved on since."""
        if self.table is not table:
            return
        try:
            # No lock is held yet, so a computer's thinking keeps nobody waiting.
            change = await self._next_change(table)
            await self.move(lambda now: change if now is table else Change(now))
        except NoTable:
            pass
        except StorageError as error:
            log.error("Could not save %s: %s", table.name, error)
            if self.table is table:
                self._set_timer(RETRY_AFTER)
        except Exception as bug:  # a refusal too: the dealer must know the rules
            await self.break_up(bug)

    async def _next_change(self, table: Table) -> Change:
        # Nobody runs out of time because the database or the gateway would not take their move.
        cut_off = self._unsaved or not self._house.audience.can_click(table.venue.guild_id)
        if cut_off and self._house.dealer.is_timing_a_player(table):
            return Change(clocks.wound(table, self._house.now()))
        return await self._house.dealer.proceed(table)

    async def _break_up(self, bug: Exception) -> None:
        table = self.table
        log.error("A bug stopped %s: %s", table.name, traced(bug))
        if table.closing:
            return
        with suppress(StorageError):  # the channel's next table will clear the row away
            async with self._house.database.write() as session:
                await store.discard(session, table.id, self._house.now())
        # The state may be what is broken, and saying sorry must not trip over it again.
        self._adopt(replace(table, state=None).closed(Closing.BROKEN))
