"""Taking a user who deletes their data out of the tables that are still open."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import reduce

from msgspec import structs
from sqlalchemy import ColumnElement, exists, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.rules.contract import redacted
from bot.rules.seats import with_seat
from bot.storage.database import Database
from bot.storage.models.league import Match, Seat
from bot.storage.models.tables import OpenTable
from bot.storage.writes import execute
from bot.tables import lobby, presence, snapshot, store
from bot.tables.open_tables import OpenTables
from bot.tables.refusals import NoTable
from bot.tables.table import Seat as TableSeat
from bot.tables.table import Status, Table


async def seated_at(session: AsyncSession, user_id: int) -> list[Table]:
    """The tables, in any server, at which the user is waiting or playing now."""
    tables = []
    for row in await _rows_naming(session, user_id):
        with suppress(snapshot.Unreadable):
            tables.append(snapshot.load(row.snapshot))
    return [table for table in tables if user_id in table.present and _may_leave(table, user_id)]


def _may_leave(table: Table, user_id: int) -> bool:
    if table.status is Status.STOPPING:
        return user_id not in table.stop_votes
    return table.status in (Status.LOBBY, Status.PLAYING)


async def forget_user(database: Database, tables: OpenTables, user_id: int, now: datetime) -> None:
    async with database.read() as session:
        table_ids = [row.id for row in await _rows_naming(session, user_id)]
    for table_id in table_ids:
        try:
            await tables.impose(table_id, forget, user_id)
        except NoTable:
            async with database.write() as session:
                await _forget_in_row(session, table_id, user_id, now)


def forget(table: Table, user_id: int) -> Table:
    """The computer plays their seat to the end, with the dates on their list but no names."""
    table = _without_their_themes(table, user_id)
    table = replace(table, turned_away=tuple(u for u in table.turned_away if u != user_id))
    if user_id not in table.humans:
        return table
    seat = table.seat_of(user_id)
    former = -1 - seat
    host = former if table.host == user_id else table.host
    if table.state is None and not table.policy.has_host:
        # The seat stays, as the tournament knows players by their seats.
        return replace(table, host=host, seats=with_seat(table.seats, seat, TableSeat()))
    if table.status is Status.LOBBY:
        return presence.unseat(table, user_id)
    # Once play has stopped, being away would have the match ranked without the others' consent.
    away = table.status is not Status.STOPPING or table.seats[seat].away
    return replace(
        table.with_seat(seat, user_id=former, name="", away=away),
        host=host,
        stop_votes=tuple(former if voter == user_id else voter for voter in table.stop_votes),
        state=table.rules.redacted(table.state, seat),
        recent=tuple(event.redacted(seat) for event in table.recent),
    )


def _without_their_themes(table: Table, user_id: int) -> Table:
    """Drop the user's themes. A dealt match or a tournament keeps the dates, without the names."""
    others = tuple(one for one in table.themes if one.author_id != user_id)
    table = lobby.offer_themes(replace(table, themes=others), others)
    theme, seats = table.terms.theme, range(len(table.seats))
    if theme is None or theme.author_id != user_id:
        return table
    terms = replace(table.terms, theme=structs.replace(theme, typed_name="", author_id=None))
    if table.state is None:
        return replace(table, terms=terms)
    return replace(
        table,
        terms=terms,
        state=reduce(table.rules.redacted, seats, table.state),
        recent=tuple(redacted(event, seats) for event in table.recent),
    )


async def _forget_in_row(session: AsyncSession, table_id: int, user_id: int, now: datetime) -> None:
    """Edit the row of a table that this process does not run. Its own process reloads the row."""
    try:
        stored = await store.load(session, table_id)
    except snapshot.Unreadable:
        stored = None
    if stored and not stored[0].closing:
        table = presence.follow_absences(forget(stored[0], user_id))
        if not table.closing:
            write = store.replacement(table_id, stored[1], snapshot=snapshot.dump(table))
            await execute(session, [write])
            return
    await store.discard(session, table_id, now)


async def _rows_naming(session: AsyncSession, user_id: int) -> Sequence[OpenTable]:
    played: ColumnElement[bool] = OpenTable.id.in_(select(Seat.match_id).filter_by(user_id=user_id))
    played |= OpenTable.id.in_(select(Match.id).filter_by(theme_author_id=user_id))
    is_lobby = ~exists().where(Match.id == OpenTable.id)
    rows = await session.execute(select(OpenTable, played).where(played | is_lobby))
    return [row for row, is_player in rows if is_player or str(user_id).encode() in row.snapshot]
