"""Reads past matches.

Nothing here returns a match in progress, another server's match or another person's solo match.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Select, SQLColumnExpression, func, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league import move_log, solo_matches
from bot.league.hidden_names import ShownResult, result_for
from bot.league.members import members
from bot.league.record import Record, match_record
from bot.league.results import Outcome, Player, load_results
from bot.storage.models.league import Match, Seat


class Viewer(NamedTuple):
    """A user who may see their own matches, and matches in channels that they can see."""

    user_id: int
    visible: Collection[int]
    hidden: Collection[int]
    """Channel ids. A channel in neither collection has been deleted, or is an archived thread."""

    def can_see(
        self, channel_id: SQLColumnExpression[int], was_public: SQLColumnExpression[bool]
    ) -> ColumnElement[bool]:
        return channel_id.in_(self.visible) | (was_public & channel_id.not_in(self.hidden))


async def recent(
    session: AsyncSession,
    guild_id: int,
    *,
    user_id: int | None,
    skip: int,
    take: int,
    viewer: Viewer | None = None,
) -> list[ShownResult]:
    """The server's matches, or only one user's, the latest first."""
    query = _ended_in(guild_id, viewer)
    if user_id is not None:
        query = query.where(_played_by(user_id))
    matches = await session.scalars(query.order_by(Match.number.desc()).offset(skip).limit(take))
    return await _to_show(session, guild_id, matches.all())


async def recent_solo(
    session: AsyncSession, user_id: int, *, skip: int, take: int
) -> list[ShownResult]:
    """The user's solo matches, the latest first."""
    query = solo_matches.ended(user_id).order_by(Match.ended_at.desc(), Match.id.desc())
    matches = await session.scalars(query.offset(skip).limit(take))
    return await _to_show(session, None, matches.all())


async def latest_match(session: AsyncSession, guild_id: int) -> Match | None:
    return await session.scalar(_ended_in(guild_id).order_by(Match.number.desc()).limit(1))


async def past_match(
    session: AsyncSession,
    guild_id: int | None,
    match_id: int,
    viewer: Viewer | None = None,
    *,
    reader_id: int | None = None,
) -> ShownResult | None:
    """An ended match of this server, or one of the reader's own solo matches.

    `guild_id` is None outside a server. Hidden names are left out, unless they are the reader's.
    """
    match = None
    if guild_id is not None:
        match = await session.scalar(_ended_in(guild_id, viewer).filter_by(id=match_id))
    if match is None and reader_id is not None:
        match = await solo_matches.past_match(session, reader_id, match_id)
    return (await _to_show(session, match.guild_id, [match], reader_id))[0] if match else None


async def record_of(session: AsyncSession, result: ShownResult) -> Record:
    match = result.match
    assert match.outcome, "a running match has no record"
    moves = await move_log.read(session, match.id)
    return match_record(
        game=match.game,
        options=match.options,
        players=[Player(seat.user_id, seat.level) for seat in result.seats],
        events=(result.event(stored) for move in moves for stored in move.events),
        scores=result.scores,
        outcome=Outcome(match.outcome),
        forfeits=[seat.seat for seat in result.seats if seat.forfeited],
    )


async def _to_show(
    session: AsyncSession,
    guild_id: int | None,
    matches: Sequence[Match],
    reader_id: int | None = None,
) -> list[ShownResult]:
    results = await load_results(session, matches)
    people = (user for r in results for user in (*r.humans, r.match.theme_author_id))
    known = {} if guild_id is None else await members(session, guild_id, people)
    return [result_for(reader_id, result, known) for result in results]


def _played_by(user_id: int) -> ColumnElement[bool]:
    return Match.id.in_(select(Seat.match_id).filter_by(user_id=user_id))


def _ended_in(guild_id: int, viewer: Viewer | None = None) -> Select[Match]:
    query = select(Match).where(Match.guild_id == guild_id, Match.number.is_not(None))
    if viewer is None:
        return query
    channel = func.coalesce(Match.parent_id, Match.channel_id)
    return query.where(viewer.can_see(channel, Match.was_public) | _played_by(viewer.user_id))
