"""Deleting a user's data, while everyone else's results stay as they were."""

import secrets

from sqlalchemy import Text, cast, delete, exists, or_, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league.servers import lock_server
from bot.rosters import lists
from bot.rules import GAMES
from bot.storage.events import dump_event, load_event
from bot.storage.models.league import (
    Career,
    CharacterWins,
    Match,
    Move,
    Rivalry,
    Round,
    Seat,
    Standing,
)
from bot.storage.models.tables import TipSeen

_KINDS_WITH_NAMES = {e.kind for game in GAMES.values() for e in game.event_types if e.has_names}
_HAS_NAMES = or_(*(cast(Move.events, Text).contains(f'"{kind}"') for kind in _KINDS_WITH_NAMES))


class StillSeated(Exception):
    """A running match holds the user's id and a copy of their list."""


async def is_seated(session: AsyncSession, user_id: int) -> bool:
    """Whether the user is a player of a match that has not ended, in any server."""
    running = exists().where(
        Seat.user_id == user_id, Match.id == Seat.match_id, Match.ended_at.is_(None)
    )
    return bool(await session.scalar(select(running)))


async def erase_user(session: AsyncSession, user_id: int) -> None:
    if await is_seated(session, user_id):
        raise StillSeated
    played_in = select(Match.guild_id).join(Seat).where(Seat.user_id == user_id).distinct()
    # Always in the same order, so that two erasures cannot each hold a lock that the other needs.
    guild_ids = sorted(await session.scalars(played_in))
    for guild_id in guild_ids:
        await lock_server(session, guild_id)
    await _erase_claimed_names(session, user_id)
    for guild_id in guild_ids:
        await _replace_id(session, guild_id, user_id)
    await session.execute(delete(CharacterWins).filter_by(user_id=user_id))
    await session.execute(delete(TipSeen).filter_by(user_id=user_id))
    await lists.clear(session, user_id)


async def _erase_claimed_names(session: AsyncSession, user_id: int) -> None:
    rounds = select(Round, Seat.seat).join(Seat, Seat.match_id == Round.match_id)
    for played, seat in await session.execute(rounds.where(Seat.user_id == user_id)):
        played.won_with = [None if n == seat else won for n, won in enumerate(played.won_with)]
    # Any seat's move can hold the claim: one made early is announced by whoever answers last.
    moves = select(Move, Seat.seat, Match.game).join(Seat, Seat.match_id == Move.match_id)
    moves = moves.join(Match, Match.id == Move.match_id).where(Seat.user_id == user_id, _HAS_NAMES)
    for move, seat, game in await session.execute(moves):
        move.events = [dump_event(load_event(game, event).redacted(seat)) for event in move.events]
    await session.flush()


async def _replace_id(session: AsyncSession, guild_id: int, user_id: int) -> None:
    # Negative, so that it is nobody's on Discord, and new for each server, so that none are linked.
    former = -1 - secrets.randbits(62)
    theirs = {"user_id": user_id, "guild_id": guild_id}
    rivals = select(Rivalry.rival_id).filter_by(**theirs)
    against_them = update(Rivalry).filter_by(guild_id=guild_id, rival_id=user_id)
    await session.execute(against_them.where(Rivalry.user_id.in_(rivals)).values(rival_id=former))
    await session.execute(update(Standing).filter_by(**theirs).values(user_id=former, name=None))
    for table in (Career, Rivalry):
        await session.execute(update(table).filter_by(**theirs).values(user_id=former))
    here = exists().where(Match.id == Seat.match_id, Match.guild_id == guild_id)
    seats = update(Seat).where(Seat.user_id == user_id, here)
    await session.execute(seats.values(user_id=former, name=None))
