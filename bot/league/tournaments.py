"""What the league knows of tournaments: their trophies, and where they name a user."""

from collections import Counter, defaultdict
from enum import StrEnum

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.storage.models.tournaments import StoredEntrant, StoredTournament


class Entry(StrEnum):
    PLAYING = "playing"
    WITHDRAWN = "withdrawn"
    REMOVED = "removed"


async def trophies(session: AsyncSession, guild_id: int, user_id: int) -> dict[str, Counter[int]]:
    """For any game, how often the user has had each place on a podium."""
    query = select(StoredTournament.game, StoredEntrant.trophy).join(StoredEntrant)
    theirs = StoredTournament.guild_id == guild_id, StoredEntrant.user_id == user_id
    won: dict[str, Counter[int]] = defaultdict(Counter)
    for game, place in await session.execute(query.where(*theirs)):
        if place:
            won[game][place] += 1
    return won


async def replace_user(session: AsyncSession, guild_id: int, user_id: int, former: int) -> None:
    """In a locked server. They withdraw, and their scores stay so that the others' places do."""
    here = select(StoredTournament.id).filter_by(guild_id=guild_id)
    theirs, within = update(StoredEntrant).filter_by(user_id=user_id), StoredEntrant.tournament_id
    running = theirs.filter_by(entry=Entry.PLAYING).where(within.in_(here.filter_by(ended_at=None)))
    await session.execute(running.values(entry=Entry.WITHDRAWN))
    await session.execute(theirs.where(within.in_(here)).values(user_id=former))
    organised = update(StoredTournament).filter_by(guild_id=guild_id, organiser_id=user_id)
    await session.execute(organised.values(organiser_id=former, name=""))
