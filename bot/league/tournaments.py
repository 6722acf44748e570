"""The league's part in tournaments: counting trophies, and anonymising a deleted user."""

from collections import Counter, defaultdict
from enum import StrEnum

import msgspec
from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.storage.models.tournaments import BarredUser, StoredEntrant, StoredTournament
from bot.storage.upsert import insert
from bot.swiss.stages import Stage, was_seated


class EntrantStatus(StrEnum):
    PLAYING = "playing"
    WITHDRAWN = "withdrawn"
    REMOVED = "removed"
    REFEREE = "referee"
    """Someone who has used a moderator's power on the tournament, and so may not play in it."""


class _Seating(msgspec.Struct):
    """The part of a tournament's snapshot that says which entrants have had a table."""

    stages: list[Stage]


async def trophies(session: AsyncSession, guild_id: int, user_id: int) -> dict[str, Counter[int]]:
    """How often the user has had each place on a podium, by game."""
    query = select(StoredTournament.game, StoredEntrant.trophy).join(StoredEntrant)
    theirs = StoredTournament.guild_id == guild_id, StoredEntrant.user_id == user_id
    won: dict[str, Counter[int]] = defaultdict(Counter)
    for game, place in await session.execute(query.where(*theirs)):
        if place:
            won[game][place] += 1
    return won


async def replace_user(session: AsyncSession, guild_id: int, user_id: int, former: int) -> None:
    """Anonymise a user in a locked server's tournaments, and withdraw them from running ones.

    The user's scores are kept, so that the other entrants' places do not change.
    """
    here = select(StoredTournament.id).filter_by(guild_id=guild_id)
    await _keep_barred(session, guild_id, user_id)
    theirs, within = update(StoredEntrant).filter_by(user_id=user_id), StoredEntrant.tournament_id
    running = theirs.filter_by(entry=EntrantStatus.PLAYING).where(
        within.in_(here.filter_by(ended_at=None))
    )
    await session.execute(running.values(entry=EntrantStatus.WITHDRAWN))
    await session.execute(theirs.where(within.in_(here)).values(user_id=former))
    organised = update(StoredTournament).filter_by(guild_id=guild_id, organiser_id=user_id)
    await session.execute(organised.values(organiser_id=former, name=""))


async def _keep_barred(session: AsyncSession, guild_id: int, user_id: int) -> None:
    """Bar a user who was seated, was removed or refereed, until the tournament ends.

    Otherwise a user could delete their data and then rejoin with no score, undo a removal, or both
    play and referee.
    """
    running = select(StoredTournament.id, StoredTournament.snapshot)
    running = running.filter_by(guild_id=guild_id, ended_at=None).join(StoredEntrant)
    theirs = running.add_columns(StoredEntrant.number, StoredEntrant.entry)
    found = await session.execute(theirs.where(StoredEntrant.user_id == user_id))
    for tournament_id, snapshot, number, entry in found.all():
        stages = msgspec.json.decode(snapshot, type=_Seating).stages
        if was_seated(stages, number) or entry in (EntrantStatus.REMOVED, EntrantStatus.REFEREE):
            row = insert(session, BarredUser).values(tournament_id=tournament_id, user_id=user_id)
            await session.execute(row.on_conflict_do_nothing())
