"""Every open table of this process: one a channel."""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timedelta
from functools import partial
from typing import Protocol, TypeVarTuple

from bot import metrics
from bot.background import Background, Work, traced
from bot.backoff import Backoff
from bot.league.themes import all_themes
from bot.storage.database import Database, StorageError
from bot.storage.models.tables import OpenTable
from bot.tables import clocks, endings, lobby, snapshot, store
from bot.tables.automatic_moves import AutomaticMoves
from bot.tables.in_tournament import in_new_thread, keeps_its_deadline
from bot.tables.live import LiveTable, TableListener, TableServices
from bot.tables.refusals import ChannelTaken, NoTable, TooManyTables
from bot.tables.table import Change, Closing, Status, Table
from bot.tables.view import TableView, view, views

log = logging.getLogger(__name__)

Arguments = TypeVarTuple("Arguments")

TABLES_A_MEMBER = 5
"""The most in one server. A table still counts for the member who was the last to leave it."""
WAKE_INTERVAL = 0.1
"""Seconds between tables waking after a restart, so that they do not all redraw at once."""


class Opener(Protocol):
    """Whatever opens tables for its players, such as a tournament.

    Neither method may wait. After a crash, a call may be repeated or lost.
    """

    def table_closed(self, view: TableView) -> None:
        """The table's end has been stored, and shown if it could be."""

    def channel_gone(self, view: TableView) -> None:
        """The table's thread was deleted or locked. The opener has to move or close the table."""


class OpenTables:
    _services: TableServices

    def __init__(
        self, database: Database, automatic: AutomaticMoves, now: Callable[[], datetime]
    ) -> None:
        self._serve = partial(
            TableServices, database, automatic, now, Background(), self._forget, self._moved
        )
        self._tables: dict[int, LiveTable] = {}
        self._channels: dict[int, LiveTable] = {}
        self._unreleased: dict[int, tuple[Table, int]] = {}
        """Each closed table whose end has yet to be shown, and its revision."""
        self.openers: dict[str, Opener] = {}
        """Keyed by the name in `Table.opener`."""

    @asynccontextmanager
    async def opened(
        self, listener: TableListener, serves: Callable[[int], bool]
    ) -> AsyncIterator[None]:
        """Continue the stored tables of the servers that this process serves."""
        self._services = self._serve(listener)
        await self._restore_all(serves)
        try:
            yield
        finally:
            await self._services.background.close()
            for live in self._tables.values():
                live.timer.cancel()

    def get(self, table_id: int) -> Table:
        return self._live(table_id).table

    def find(self, table_id: int | None) -> Table | None:
        live = self._tables.get(table_id or 0)
        return live.table if live else None

    def in_channel(self, channel_id: int | None) -> Table | None:
        live = self._channels.get(channel_id or 0)
        return live.table if live else None

    def in_guild(self, guild_id: int) -> list[Table]:
        tables = (live.table for live in self._tables.values())
        return [table for table in tables if table.guild_id == guild_id]

    def check_room(self, guild_id: int, user_id: int, *, apart_from: int | None = None) -> None:
        """Refuse a member who is at the limit of tables, not counting channel `apart_from`."""
        theirs = [
            table.channel_id
            for table in self.in_guild(guild_id)
            if user_id in (table.present or [table.host])
            and table.policy.counts_towards_limit
            and table.channel_id != apart_from
        ]
        if len(theirs) >= TABLES_A_MEMBER:
            raise TooManyTables(theirs)

    async def open(self, table: Table) -> None:
        if table.channel_id in self._channels:
            raise ChannelTaken
        if table.policy.counts_towards_limit:
            self.check_room(table.guild_id, table.host)
        await self._add(clocks.with_deadline(table, self._services.now()), revision=0).open()

    async def open_and_start(self, table: Table) -> None:
        """Open a new lobby and start it at once, with no command from any of its players."""
        await self.open(table)
        try:
            await self.start(table.id, table.host)
        except StorageError:
            await self.close_gone(table.id)
            raise

    async def start(self, table_id: int, user_id: int) -> None:
        await self._live(table_id).start(user_id)

    async def move(self, table_id: int, make: Callable[[Table], Change]) -> Table:
        """Make a move, or raise a `Refusal` or a `StorageError` and change nothing."""
        return await self._live(table_id).move(make)

    async def update(
        self,
        table_id: int,
        change: Callable[[Table, *Arguments], Table],
        *arguments: *Arguments,
        confirmed: int = 0,
    ) -> Table:
        """Like `move`, for what happens around the game, such as seats and votes.

        A change that would end the match raises `WouldEnd`, unless `confirmed` is the
        `endings.key` of that outcome.
        """

        def changed(table: Table) -> Table:
            return change(table, *arguments)

        now = self._services.now()
        return await self.move(table_id, partial(endings.pressed, changed, confirmed, now))

    async def impose(
        self, table_id: int, change: Callable[[Table, *Arguments], Table], *arguments: *Arguments
    ) -> Table:
        """Like `update`, for a change that may end the match with nobody at hand to ask."""
        return await self.move(table_id, lambda table: Change(change(table, *arguments)))

    async def update_themes(self, guild_id: int) -> None:
        """Bring a server's lobbies into line with its stored themes."""
        # A lobby that misses this update is safe, because Start refuses a deleted theme.
        with suppress(StorageError):
            async with self._services.database.read() as session:
                themes = await all_themes(session, guild_id)
            for table in self.in_guild(guild_id):
                if table.status is Status.LOBBY:
                    with suppress(NoTable):
                        await self.update(table.id, lobby.offer_themes, themes)

    def wake(self, channel_id: int) -> None:
        """Bring a channel's restored table back into play now, because someone is looking."""
        if live := self._channels.get(channel_id):
            live.wake()

    async def restart_clock(self, table_id: int, deadline: datetime) -> None:
        """Give a full clock in place of this deadline, unless the table has moved on from it."""

        def restarted(table: Table) -> Table:
            is_same = table.deadline == deadline and not keeps_its_deadline(table)
            return clocks.with_deadline(table, self._services.now()) if is_same else table

        with suppress(NoTable, StorageError):  # the clock is restarted when it runs out, too
            await self.update(table_id, restarted)

    async def move_to(self, table_id: int, channel_id: int) -> None:
        """Carry on in another channel. This ends a hold."""

        def moved(table: Table) -> Table:
            if channel_id in self._channels:
                raise ChannelTaken
            return in_new_thread(table, channel_id)

        await self.impose(table_id, moved)

    async def channel_gone(self, channel_id: int) -> None:
        """Close the table of a deleted channel, unless it has an opener to find it another."""
        if table := self.in_channel(channel_id):
            if table.opener in self.openers:
                self.openers[table.opener].channel_gone(view(table))
            else:
                await self.close_gone(table.id)

    async def channel_locked(self, channel_id: int) -> None:
        """Pause the match in a locked thread, or ask the table's opener for a new thread.

        A lobby or a stop cannot pause. The listener keeps their clocks from running out.
        """

        def paused(table: Table) -> Table:
            return clocks.cut_off(table) if table.status is Status.PLAYING else table

        if table := self.in_channel(channel_id):
            if table.opener in self.openers:
                self.openers[table.opener].channel_gone(view(table))
            else:
                with suppress(NoTable, StorageError):  # the next time-out finds the lock again
                    await self.impose(table.id, paused)

    async def close_gone(self, table_id: int) -> None:
        """Close a table whose channel or server has gone."""
        try:
            await self.impose(table_id, Table.closed, Closing.GONE)
        except NoTable:
            pass
        except StorageError as error:  # with nobody to play, it will pause and then expire
            log.error("Could not close table %s: %s", table_id, error)

    async def close_broken(self, table_id: int, bug: Exception) -> None:
        """Close a table that has hit a bug, so that the bug costs no other table anything."""
        if live := self._tables.get(table_id):
            await live.close_broken(bug)
        else:
            log.error("Closed table %s hit a bug: %s", table_id, traced(bug))

    async def release(self, table_id: int) -> None:
        """A closed table's end has been shown: tell its opener, and delete its secrets."""
        if table_id not in self._unreleased:
            return
        table, revision = self._unreleased.pop(table_id)
        removal = partial(self._services.database.commit, store.removal(table_id, revision))
        try:
            if table.opener:
                self.openers[table.opener].table_closed(view(table))
        finally:
            await self._until_stored(table_id, removal, Backoff())

    async def _restore_all(self, serves: Callable[[int], bool]) -> None:
        async with self._services.database.read() as session:
            rows = [row for row in await store.open_tables(session) if serves(row.guild_id)]
        delay = 0.0
        for row in rows:
            try:
                delay += WAKE_INTERVAL * self._restore(row, delay)
            except Exception as error:
                why = error if isinstance(error, snapshot.Unreadable) else traced(error)
                log.error("Could not read table %s (server %s): %s", row.id, row.guild_id, why)
                # The row stays as long as a paused table would, in case a fix can read it.
                kept_for = clocks.PAUSE_TIME.total_seconds()
                self._store_later(kept_for, row.id, partial(self._discard, row.id))

    def _restore(self, row: OpenTable, delay: float) -> bool:
        """Load a stored table, asleep. Return whether it will wake after the delay."""
        table, now = snapshot.load(row.snapshot), self._services.now()
        if table.closing:
            self._unreleased[table.id] = table, row.revision
            self._store_later(0, table.id, partial(self._conclude, table))
            return False
        paused = table.status is Status.PAUSED
        if paused:
            # Its message is still true, and redrawing it could bring an archived thread back.
            assert table.deadline
            delay = max(delay, (table.deadline - now).total_seconds())
        else:
            is_overdue = clocks.ran_out_while_down(table, now)
            table = clocks.after_restart(table, now + timedelta(seconds=delay))
            if is_overdue and table.deadline:  # store it, or each restart gives a new clock
                restart = partial(self.restart_clock, table.id, table.deadline)
                self._services.background.later(delay, restart)
        self._add(table, row.revision).sleep(delay)
        return not paused

    async def _conclude(self, table: Table) -> None:
        """Show the end of a match that closed just before a crash."""
        async with self._services.database.write() as session:
            ratings = await store.conclude(session, table, self._services.now())
        self._services.listener.changed(views(table), ratings)

    async def _discard(self, table_id: int) -> None:
        async with self._services.database.write() as session:
            await store.discard(session, table_id, self._services.now())

    def _store_later(self, seconds: float, table_id: int, write: Work) -> None:
        storing = partial(self._until_stored, table_id, write, Backoff())
        self._services.background.later(seconds, storing)

    async def _until_stored(self, table_id: int, write: Work, backoff: Backoff) -> None:
        try:
            await write()
        except StorageError as error:
            log.error("Could not clear table %s away yet: %s", table_id, error)
            again = partial(self._until_stored, table_id, write, backoff)
            self._services.background.later(backoff.failed(), again)

    def _live(self, table_id: int) -> LiveTable:
        if table_id not in self._tables:
            raise NoTable
        return self._tables[table_id]

    def _add(self, table: Table, revision: int) -> LiveTable:
        live = LiveTable(self._services, table, revision)
        self._tables[table.id] = self._channels[table.channel_id] = live
        metrics.LIVE_TABLES.set(len(self._tables))
        return live

    def _moved(self, before: Table, after: Table) -> None:
        self._channels[after.channel_id] = self._channels.pop(before.channel_id)
        self._services.listener.moved_from(before.channel_id)

    def _forget(self, table: Table, revision: int | None) -> None:
        del self._tables[table.id], self._channels[table.channel_id]
        metrics.LIVE_TABLES.set(len(self._tables))
        if revision is not None:
            self._unreleased[table.id] = table, revision
