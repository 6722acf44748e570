"""A match's moves: a row for each move during play, and one compressed record after the match.

The record is JSON, compressed with bzip2, whose output is a third smaller than zlib's. It holds
four arrays of equal length, because similar values compress better side by side. A change to that
format needs a migration.
"""

import bz2
from collections.abc import Collection, Sequence
from datetime import UTC, datetime, timedelta
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Text, cast, delete, insert, or_, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.rules import GAMES
from bot.rules.contract import redacted
from bot.storage.events import dump_event, load_event
from bot.storage.models.league import Match, Move, PackedMoves

StoredEvents = list[dict[str, Any]]

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
_KINDS_WITH_NAMES = {e.kind for game in GAMES.values() for e in game.event_types if e.has_names}
_HAS_NAMES = or_(*(cast(Move.events, Text).contains(f'"{kind}"') for kind in _KINDS_WITH_NAMES))


class StoredMove(NamedTuple):
    seat: int | None
    """None for a deal."""
    mover: str
    events: StoredEvents
    made_at: datetime


class _Record(msgspec.Struct):
    seats: list[int | None]
    movers: list[str]
    events: list[StoredEvents]
    gaps: list[int]
    """Microseconds since the previous move. The first move counts from 1970."""


def pack(moves: Sequence[StoredMove]) -> bytes:
    times = [_EPOCH, *(move.made_at for move in moves)]
    record = _Record(
        seats=[move.seat for move in moves],
        movers=[move.mover for move in moves],
        events=[move.events for move in moves],
        gaps=[(later - earlier) // _MICROSECOND for earlier, later in pairwise(times)],
    )
    # A higher level would take more memory and save no space.
    return bz2.compress(msgspec.json.encode(record), compresslevel=2)


def unpack(packed: bytes) -> list[StoredMove]:
    record = msgspec.json.decode(bz2.decompress(packed), type=_Record)
    times = [_EPOCH + elapsed * _MICROSECOND for elapsed in accumulate(record.gaps)]
    columns = zip(record.seats, record.movers, record.events, times, strict=True)
    return [StoredMove(*move) for move in columns]


async def close(session: AsyncSession, match_id: int) -> None:
    """Replace the move rows of a match that is ending with one packed record."""
    moves = await read_running(session, match_id)
    await session.execute(insert(PackedMoves).values(match_id=match_id, record=pack(moves)))
    await session.execute(delete(Move).filter_by(match_id=match_id))


async def read_running(session: AsyncSession, match_id: int) -> list[StoredMove]:
    """The moves so far of a match in progress, in order. They hold every seat's secrets."""
    query = select(Move.seat, Move.mover, Move.events, Move.made_at).filter_by(match_id=match_id)
    return [StoredMove(*row) for row in await session.execute(query.order_by(Move.number))]


async def read(session: AsyncSession, match_id: int) -> list[StoredMove]:
    """The moves of a match that has ended, in order."""
    packed = await session.scalar(select(PackedMoves.record).filter_by(match_id=match_id))
    return unpack(packed) if packed else []


async def erase_names(session: AsyncSession, match: Match, seats: Collection[int]) -> None:
    """Delete the names that these seats claimed, whether or not the match has ended.

    The caller holds the server's lock, so the match cannot end meanwhile. Every seat's moves are
    searched, because a claim made early is announced in the move of whoever answers last.
    """
    if packed := await session.get(PackedMoves, match.id):
        moves = unpack(packed.record)
        erased = [m._replace(events=_without_names(match.game, m.events, seats)) for m in moves]
        packed.record = pack(erased)
    else:
        for row in await session.scalars(select(Move).where(Move.match_id == match.id, _HAS_NAMES)):
            row.events = _without_names(match.game, row.events, seats)


def _without_names(game: str, events: StoredEvents, seats: Collection[int]) -> StoredEvents:
    if not any(event.get("type") in _KINDS_WITH_NAMES for event in events):
        return events
    try:
        return [dump_event(redacted(load_event(game, event), seats)) for event in events]
    # The move cannot be read and may hold a name, so drop its events.
    except (msgspec.ValidationError, KeyError):
        return []
