"""Reading past matches. Nothing here gives a match that is running, or another server's."""

from dataclasses import asdict

from sqlalchemy import Select, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league.record import Record, match_record
from bot.league.results import Outcome, Player, Result, load_results
from bot.rules import GAMES
from bot.storage.events import load_event
from bot.storage.models.league import Match, Move, Seat


async def recent(
    session: AsyncSession, guild_id: int, *, user_id: int | None, skip: int, take: int
) -> list[Result]:
    """The server's matches, or only one user's, the latest first."""
    query = _ended_in(guild_id)
    if user_id is not None:
        query = query.where(Match.id.in_(select(Seat.match_id).filter_by(user_id=user_id)))
    matches = await session.scalars(query.order_by(Match.number.desc()).offset(skip).limit(take))
    return await load_results(session, matches.all())


async def latest_match(session: AsyncSession, guild_id: int) -> Match | None:
    return await session.scalar(_ended_in(guild_id).order_by(Match.number.desc()).limit(1))


async def past_match(session: AsyncSession, guild_id: int, match_id: int) -> Result | None:
    match = await session.scalar(_ended_in(guild_id).filter_by(id=match_id))
    return (await load_results(session, [match]))[0] if match else None


async def record_of(session: AsyncSession, result: Result) -> Record:
    match = result.match
    assert match.outcome, "a running match has no record"
    moves = select(Move.events).filter_by(match_id=match.id).order_by(Move.number)
    stored = [event for events in await session.scalars(moves) for event in events]
    return match_record(
        game=match.game,
        options=asdict(GAMES[match.game].read_options(match.options)),
        players=[Player(seat.user_id, seat.level) for seat in result.seats],
        events=(load_event(match.game, event) for event in stored),
        scores=result.scores,
        outcome=Outcome(match.outcome),
        forfeits=[seat.seat for seat in result.seats if seat.forfeited],
    )


def _ended_in(guild_id: int) -> Select[Match]:
    return select(Match).where(Match.guild_id == guild_id, Match.number.is_not(None))
