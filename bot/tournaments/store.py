"""Storing tournaments. Names and user ids stay out of the snapshot, so that they can be erased.

A field added to the snapshot needs a default. Any other change to the snapshot needs a migration.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

import msgspec
from sqlalchemy import delete, exists, insert, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league import kept_themes
from bot.league.history import Viewer
from bot.league.members import note_names
from bot.league.servers import lock_server
from bot.league.tournaments import EntrantStatus
from bot.storage.models.league import Match, Member
from bot.storage.models.moderation import Exclusion
from bot.storage.models.tournaments import BarredUser, StoredEntrant, StoredTournament
from bot.tables.kinds import Kind
from bot.tournaments.refusals import ChannelHasOne
from bot.tournaments.standings import totals
from bot.tournaments.tournament import Entrant, Tournament, TournamentPhase


async def add(session: AsyncSession, tournament: Tournament, organiser_name: str) -> None:
    venue = tournament.venue
    await lock_server(session, venue.guild_id)
    here = select(StoredTournament.id).filter_by(channel_id=venue.channel_id, ended_at=None)
    if await session.scalar(here.filter_by(guild_id=venue.guild_id)):
        raise ChannelHasOne
    await note_names(session, venue.guild_id, {tournament.organiser_id: organiser_name})
    await session.execute(
        insert(StoredTournament).values(
            id=tournament.id,
            guild_id=venue.guild_id,
            channel_id=venue.channel_id,
            was_public=venue.is_public,
            game=tournament.terms.game,
            name=tournament.name,
            organiser_id=tournament.organiser_id,
            created_at=tournament.created_at,
            **_changing_columns(tournament),
        )
    )


async def save(session: AsyncSession, before: Tournament, after: Tournament) -> None:
    """Call this in the transaction that loaded `before` with the server locked."""
    await session.execute(
        update(StoredTournament).filter_by(id=after.id).values(_changing_columns(after))
    )
    if after.ended_at:
        await kept_themes.discard(session, after.id)
        await session.execute(delete(BarredUser).filter_by(tournament_id=after.id))
    elif after.theme_id and after.phase is not TournamentPhase.SIGN_UP:
        await kept_themes.keep(session, after.id, after.theme_id)
    newcomers = after.entrants[len(before.entrants) :]
    await note_names(session, after.venue.guild_id, {one.user_id: one.name for one in newcomers})
    old = _entrant_rows(before)
    if changed := [row for row in _entrant_rows(after) if row not in old]:
        numbers = StoredEntrant.number.in_([row["number"] for row in changed])
        await session.execute(
            delete(StoredEntrant).filter_by(tournament_id=after.id).where(numbers)
        )
        await session.execute(insert(StoredEntrant), changed)


async def load(session: AsyncSession, tournament_id: int) -> Tournament | None:
    row = await session.get(StoredTournament, tournament_id)
    return await _from_row(session, row) if row else None


async def load_locked(session: AsyncSession, tournament_id: int) -> Tournament | None:
    guild_id = await session.scalar(select(StoredTournament.guild_id).filter_by(id=tournament_id))
    if guild_id:
        await lock_server(session, guild_id)
    return await load(session, tournament_id)


async def running_in(session: AsyncSession, guild_id: int) -> list[Tournament]:
    query = select(StoredTournament).filter_by(guild_id=guild_id, ended_at=None)
    return [await _from_row(session, row) for row in (await session.scalars(query)).all()]


async def unannounced(session: AsyncSession) -> Sequence[tuple[int, int]]:
    """The id and server of each tournament that is running, or whose end has yet to be posted."""
    query = select(StoredTournament.id, StoredTournament.guild_id).filter_by(is_announced=False)
    return [(row.id, row.guild_id) for row in await session.execute(query)]


async def visible(
    session: AsyncSession,
    guild_id: int,
    viewer: Viewer | None,
    *,
    skip: int = 0,
    take: int = 1,
    tournament_id: int | None = None,
) -> list[Tournament]:
    """The tournaments that the viewer entered or whose channel they can see, the latest first."""
    stored = StoredTournament
    query = select(stored).filter_by(guild_id=guild_id)
    if tournament_id is not None:
        query = query.filter_by(id=tournament_id)
    if viewer:
        entered = select(StoredEntrant.tournament_id).filter_by(user_id=viewer.user_id)
        can_see = viewer.can_see(stored.channel_id, stored.was_public)
        query = query.where(can_see | stored.id.in_(entered))
    rows = await session.scalars(query.order_by(stored.id.desc()).offset(skip).limit(take))
    return [await _from_row(session, row) for row in rows.all()]


async def last_ended(
    session: AsyncSession, guild_id: int, channel_id: int, user_id: int, since: datetime
) -> Tournament | None:
    """The tournament that ended last: in this channel, or after `since` with this user in it."""
    stored = StoredTournament
    entered = select(StoredEntrant.tournament_id).filter_by(user_id=user_id)
    theirs = (stored.id.in_(entered) | (stored.organiser_id == user_id)) & (stored.ended_at > since)
    query = select(stored).where(stored.guild_id == guild_id, stored.ended_at.is_not(None))
    query = query.where((stored.channel_id == channel_id) | theirs)
    row = await session.scalar(query.order_by(stored.ended_at.desc()).limit(1))
    return await _from_row(session, row) if row else None


async def of_matches(session: AsyncSession, matches: Sequence[Match]) -> dict[int, Tournament]:
    """Each match's tournament, by match id. Ordinary matches are left out."""
    stored, loaded = StoredTournament, {}
    found: dict[int, Tournament] = {}
    for match in (match for match in matches if match.parent_id):
        # A channel has one tournament at a time, and ids rise with time.
        before = select(stored).filter_by(guild_id=match.guild_id, channel_id=match.parent_id)
        before = before.where(stored.id < match.id).order_by(stored.id.desc())
        if row := await session.scalar(before.limit(1)):
            if row.id not in loaded:
                loaded[row.id] = await _from_row(session, row)
            if loaded[row.id].stage_of(match.id):
                found[match.id] = loaded[row.id]
    return found


async def _from_row(session: AsyncSession, row: StoredTournament) -> Tournament:
    named = (Member.user_id == StoredEntrant.user_id) & (Member.guild_id == row.guild_id)
    is_excluded = exists().where(
        Exclusion.user_id == StoredEntrant.user_id,
        Exclusion.guild_id == row.guild_id,
        Exclusion.last_season.is_(None),
    )
    found = await session.execute(
        select(StoredEntrant.user_id, Member.name, StoredEntrant.entry, is_excluded)
        .outerjoin(Member, named)
        .where(StoredEntrant.tournament_id == row.id)
        .order_by(StoredEntrant.number)
    )
    entrants = tuple(
        Entrant(user_id, name or "", EntrantStatus(entry), excluded)
        for user_id, name, entry, excluded in found
    )
    barred = await session.scalars(select(BarredUser.user_id).filter_by(tournament_id=row.id))
    stored = msgspec.json.decode(row.snapshot, type=Tournament)
    return replace(
        stored,
        terms=replace(stored.terms, kind=Kind.TOURNAMENT),  # release 1.1 stored no kind
        name=row.name,
        organiser_id=row.organiser_id,
        entrants=entrants,
        barred=frozenset(barred),
    )


def _changing_columns(tournament: Tournament) -> dict[str, object]:
    anonymous = replace(tournament, name="", organiser_id=0, entrants=(), barred=frozenset())
    return {"snapshot": msgspec.json.encode(anonymous), "ended_at": tournament.ended_at}


def _entrant_rows(tournament: Tournament) -> list[dict[str, object]]:
    scores = totals(tournament)
    trophies = {number: place for place, number in enumerate(tournament.podium, 1)}
    return [
        {
            "tournament_id": tournament.id,
            "number": number,
            "user_id": entrant.user_id,
            "entry": entrant.entry,
            "score": float(scores[number].share),
            "points": scores[number].points,
            "trophy": trophies.get(number),
        }
        for number, entrant in enumerate(tournament.entrants)
    ]
