"""One open table. It takes one change at a time, and shows nothing until that is stored."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from typing import NamedTuple, Protocol

from sqlalchemy.ext.asyncio import AsyncSession

from bot.background import Background, Timer, traced
from bot.backoff import Backoff
from bot.league.ledger import RatingChange
from bot.league.themes import all_themes
from bot.rules.contract import Refusal
from bot.storage.database import Database, StorageError
from bot.tables import birthdays, clocks, hidden_names, in_tournament, lobby, play, store
from bot.tables.automatic_moves import AutomaticMoves, LastMove, Step
from bot.tables.endings import with_consequences
from bot.tables.refusals import NoTable, TermsNotAccepted
from bot.tables.table import Change, Closing, Move, Status, Table
from bot.tables.view import Views, views

log = logging.getLogger(__name__)

LONGEST_BACKOFF = 10
"""Seconds. It is short because players are waiting for the table to go on."""


class TableListener(Protocol):
    """Whatever shows tables to their players."""

    def changed(self, views: Views, ratings: Mapping[int, RatingChange]) -> None:
        """Take note of a stored change. This runs under the table's lock, so it must not wait."""

    def moved_from(self, channel_id: int) -> None:
        """Forget a deleted or locked channel, whose table has moved to another channel."""

    async def had_their_time(self, channel_id: int) -> bool:
        """Whether the players could see and answer the channel's table while its clock ran down."""

    async def is_usable(self, channel_id: int) -> bool:
        """False if the channel has been deleted or locked. An outage does not count."""


class _CutOff(NamedTuple):
    moves: int
    since: datetime


@dataclass(frozen=True)
class TableServices:
    """What all live tables share."""

    database: Database
    automatic: AutomaticMoves
    now: Callable[[], datetime]
    background: Background
    forget: Callable[[Table, int | None], None]
    """Called with a closed table and its row's revision, or None if it was never stored."""
    moved: Callable[[Table, Table], None]
    """Called with a table before and after it moves to another channel."""
    listener: TableListener


class LiveTable:
    def __init__(self, services: TableServices, table: Table, revision: int) -> None:
        self.table = table
        self._services = services
        self._revision = revision
        self._lock = asyncio.Lock()
        self.timer = Timer(services.background)
        self._backoff = Backoff(longest=LONGEST_BACKOFF)
        self._asleep = False
        self._unsaved: Table | None = None
        """What the last write tried to store, if it failed."""
        self._cut_off: _CutOff | None = None
        self._last_move: LastMove | None = None
        self._proceeding_from: object = None

    async def open(self) -> None:
        """Store a new lobby."""
        async with self._lock:
            try:
                async with self._services.database.write() as session:
                    await store.add(session, self.table, self._services.now())
            except BaseException:
                self._services.forget(self.table, None)
                self.table = self.table.closed(Closing.BROKEN)
                raise
            log.info("%s opened", self.table.name.capitalize())
            self._adopt(self.table)

    def sleep(self, seconds: float) -> None:
        """Put off a restored table's first redraw and timer, unless `wake` is called sooner."""

        async def wake() -> None:
            self.wake()

        self._asleep = True
        self.timer.set(seconds, wake)

    def wake(self) -> None:
        if self._asleep:
            try:
                self._adopt(self.table)
            except Exception as bug:
                self._services.background.start(partial(self.close_broken, bug))

    async def start(self, user_id: int) -> None:
        async with self._held():
            table = lobby.fill(self.table, user_id, self._services.now())
            async with self._services.database.read() as session:
                begun, current = await _begin(session, table), self.table
                if table.terms.theme:
                    themes = await all_themes(session, table.guild_id)
                    current = lobby.offer_themes(current, themes)
            # A theme's change is stored before lobbies hear of it, and Start can come in between.
            if current.offer != self.table.offer:
                await self._commit(Change(current))
                raise TermsNotAccepted(self.table.accept_by)
            await self._commit(begun)

    async def move(self, make: Callable[[Table], Change]) -> Table:
        async with self._held():
            await self._commit(make(self.table))
            return self.table

    async def close_broken(self, bug: Exception) -> None:
        async with self._lock:
            await self._close_broken(bug)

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
                await self._close_broken(bug)
                raise NoTable from None

    async def _commit(self, change: Change) -> None:
        before, now = self.table, self._services.now()
        if change.table is before:
            return
        table = with_consequences(before, change.table, now)
        try:
            ratings = await store.save(
                self._services.database, before, self._revision, Change(table, change.move), now
            )
        except StorageError:
            self._unsaved = table
            with suppress(StorageError):
                await self._catch_up()
            if self.table is not table:
                raise
        else:
            self._revision += 1
            self._adopt(table, ratings, change.move)
        self._unsaved = None

    async def _catch_up(self) -> None:
        """Agree with the database again, after a failed write.

        A write whose connection broke may have been stored after all. A rejected write may have
        lost to a write by another process.
        """
        assert self._unsaved
        async with self._services.database.read() as session:
            stored, revision = await store.load(session, self.table.id) or (None, self._revision)
        if stored is None:
            was_closing = self._unsaved.closing
            self._adopt(self._unsaved if was_closing else self.table.closed(Closing.BROKEN))
        elif revision != self._revision:
            self._revision = revision
            if stored != self._unsaved:
                log.warning("Another process has written %s: its version stands", self.table.name)
            self._adopt(self._unsaved if stored == self._unsaved else stored)

    def _adopt(
        self,
        table: Table,
        ratings: Mapping[int, RatingChange] | None = None,
        move: Move | None = None,
    ) -> None:
        now = self._services.now()
        last_move = self._last_move or LastMove(now, news=0)
        self._last_move = last_move.after(self.table, Change(table, move), now)
        hold_back = move is not None and self._last_move.is_held_back
        if table.venue != self.table.venue:
            self._services.moved(self.table, table)
        self.table, self._asleep = table, False
        if table.closing:
            log.info("%s closed: %s", table.name.capitalize(), table.closing)
            self.timer.cancel()
            self._services.forget(table, self._revision)
        else:
            self._set_timer()
        if not hold_back:
            self._services.listener.changed(views(table), ratings or {})

    def _set_timer(self, at_least: float = 0) -> None:
        assert self._last_move
        wait = self._services.automatic.wait(self.table, self._services.now(), self._last_move)
        self.timer.set(max(wait, at_least), partial(self._proceed, self.table))

    async def _proceed(self, table: Table) -> None:
        """Do what a timer was set for, unless the table has moved on since.

        Only a move, a pause or a new clock counts as moving on. If leaving or voting counted, a
        player could repeat them to keep a computer from ever finishing its thinking.
        """
        progress, retry_after = _progress_key(table), 0.0
        if self.table is not table or self._proceeding_from == progress:
            return
        self._proceeding_from = progress
        try:
            # No lock is held yet, so a computer's thinking keeps nobody waiting.
            step = await self._next_step(table)
            await self.move(
                lambda now: step(now) if _progress_key(now) == progress else Change(now)
            )
            self._backoff.reset()
        except NoTable:
            pass
        except StorageError as error:
            log.error("Could not save %s: %s", table.name, error)
            retry_after = self._backoff.failed()
        except Exception as bug:  # a refusal too: an automatic move must be legal
            await self.close_broken(bug)
        finally:
            if self._proceeding_from == progress:
                self._proceeding_from = None
        if _progress_key(self.table) == progress:
            self._set_timer(retry_after)

    async def _next_step(self, table: Table) -> Step:
        if table.is_held:
            return await self._renew_hold(table)
        if await self._were_players_cut_off(table):
            now = self._services.now()
            if self._cut_off is None or self._cut_off.moves != table.moves:
                self._cut_off = _CutOff(table.moves, now)
            if now - self._cut_off.since < clocks.longest_cut_off(table.terms):
                return lambda table: Change(clocks.with_deadline(table, now))
            self._cut_off = None
            if table.status is Status.PLAYING or table.is_awaiting_ready:
                return lambda table: Change(clocks.cut_off(table))
        if table.is_awaiting_ready:
            return await self._first_deal(table)
        return await self._services.automatic.proceed(table)

    async def _renew_hold(self, table: Table) -> Step:
        """A held table never times out. It closes here only if its tournament no longer runs."""
        async with self._services.database.read() as session:
            if not await store.has_running_tournament(session, table):
                return lambda table: Change(table.closed(Closing.CANCELLED))
        next_check = self._services.now() + clocks.PAUSE_TIME
        return lambda table: Change(replace(table, deadline=next_check))

    async def _were_players_cut_off(self, table: Table) -> bool:
        """Whether the database or Discord kept the players from acting before the deadline."""
        listener, channel_id = self._services.listener, table.channel_id
        if self._services.automatic.is_timing_players(table):
            return self._unsaved is not None or not await listener.had_their_time(channel_id)
        # Once a player is ready, only a locked or deleted thread postpones the deal.
        if in_tournament.keeps_its_deadline(table) and not in_tournament.is_ready_to_deal(table):
            return not await listener.is_usable(channel_id)
        return False

    async def _first_deal(self, table: Table) -> Step:
        """Prepare a tournament table's deal. A change to the table meanwhile discards it."""
        async with self._services.database.read() as session:
            themes = await all_themes(session, table.guild_id)
            begun = await _begin(session, in_tournament.as_dealt(table, themes))
        return lambda now: begun if now is table else Change(now)

    async def _close_broken(self, bug: Exception) -> None:
        table = self.table
        log.error("A bug stopped %s: %s", table.name, traced(bug))
        if table.closing:
            return
        with suppress(StorageError):  # the channel's next table will clear the row away
            async with self._services.database.write() as session:
                await store.claim(session, table.id, self._revision)
                await store.discard(session, table.id, self._services.now())
        # Drop the game's state, which may be what is broken, so that the apology can be drawn.
        self._adopt(replace(table, state=None).closed(Closing.BROKEN))


async def _begin(session: AsyncSession, table: Table) -> Change:
    lists = await birthdays.for_match(session, table)
    return play.begin(await hidden_names.with_hidden_names(session, table), lists)


def _progress_key(table: Table) -> object:
    """How far a table has come. A change to a lobby counts, as it puts off the closing."""
    closes = table.deadline if table.status is Status.LOBBY else None
    return table.status, table.moves, table.waiting_since, closes
