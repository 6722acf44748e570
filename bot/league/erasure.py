"""Deleting a user's data, while everyone else's results stay as they were."""

import secrets
from collections import defaultdict
from collections.abc import Sequence

import msgspec
from sqlalchemy import Text, cast, delete, exists, func, or_, select, union, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league import kept_themes, tournaments
from bot.league.counting import recount_standings
from bot.league.moderation import exclusion_of
from bot.league.results import former_ids
from bot.league.servers import lock_server
from bot.league.standings import opponents
from bot.rosters import lists
from bot.rules import GAMES
from bot.rules.contract import Birthday, redacted
from bot.storage.database import Database
from bot.storage.events import dump_event, load_event
from bot.storage.models.jobs import Erasure
from bot.storage.models.league import (
    Career,
    CharacterWins,
    Match,
    Member,
    Move,
    Rivalry,
    Round,
    Season,
    Seat,
    Standing,
)
from bot.storage.models.moderation import Exclusion, LogEntry
from bot.storage.models.reviews import StoredReview
from bot.storage.models.tables import TipSeen
from bot.storage.models.themes import StoredTheme
from bot.storage.upsert import insert

MATCHES_A_BATCH = 10

_KINDS_WITH_NAMES = {e.kind for game in GAMES.values() for e in game.event_types if e.has_names}
_HAS_NAMES = or_(*(cast(Move.events, Text).contains(f'"{kind}"') for kind in _KINDS_WITH_NAMES))


async def begin(session: AsyncSession, user_id: int) -> bool:
    """Delete their list and their themes, and note that the rest follows. False if it has begun."""
    job = insert(session, Erasure).values(user_id=user_id, last_match_id=0, last_guild_id=0)
    begun = await session.scalar(job.on_conflict_do_nothing().returning(Erasure.user_id))
    await session.execute(delete(TipSeen).filter_by(user_id=user_id))
    await lists.clear(session, user_id)
    await session.execute(delete(StoredTheme).filter_by(author_id=user_id))
    await kept_themes.erase_author(session, user_id)
    return begun is not None


async def unfinished(session: AsyncSession) -> Sequence[int]:
    """The users whose data is being deleted."""
    return (await session.scalars(select(Erasure.user_id))).all()


async def is_under_way(session: AsyncSession, user_id: int) -> bool:
    return await session.get(Erasure, user_id) is not None


async def finish(database: Database, user_id: int) -> None:
    """Carry on from wherever it had got to."""
    for erase_some in (_erase_claimed_names, _erase_from_a_server):
        has_more = True
        while has_more:
            async with database.paced(), database.write() as session:
                job = await session.get(Erasure, user_id, with_for_update=True)
                has_more = job is not None and await erase_some(session, job)
    async with database.paced(), database.write(erasing=True) as session:
        # Last, because a match can end or a review be finished for as long as a seat is theirs.
        await session.execute(delete(StoredReview).filter_by(user_id=user_id))
        await session.execute(delete(Erasure).filter_by(user_id=user_id))


async def _erase_claimed_names(session: AsyncSession, job: Erasure) -> bool:
    """In the next few matches that they played or whose theme they made. False if none is left."""
    user_id, after = job.user_id, job.last_match_id
    played = select(Seat.match_id).where(Seat.user_id == user_id, Seat.match_id > after)
    themed = select(Match.id).where(Match.theme_author_id == user_id, Match.id > after)
    ids = await session.scalars(union(played, themed).order_by("match_id").limit(MATCHES_A_BATCH))
    matches = {m.id: m for m in await session.scalars(select(Match).where(Match.id.in_(ids.all())))}
    # Always in the same order, so that two erasures cannot each hold a lock that the other needs.
    for guild_id in sorted({match.guild_id for match in matches.values()}):
        await lock_server(session, guild_id)
    theirs = defaultdict(list)
    for seat in await session.scalars(select(Seat).where(Seat.match_id.in_(matches))):
        if user_id in (seat.user_id, matches[seat.match_id].theme_author_id):
            theirs[seat.match_id].append(seat.seat)
    for scored in await session.scalars(select(Round).where(Round.match_id.in_(matches))):
        seats = theirs[scored.match_id]
        scored.won_with = [None if n in seats else won for n, won in enumerate(scored.won_with)]
    # Any seat's move can hold the claim: one made early is announced by whoever answers last.
    for move in await session.scalars(select(Move).where(Move.match_id.in_(matches), _HAS_NAMES)):
        game, seats = matches[move.match_id].game, theirs[move.match_id]
        try:
            move.events = [dump_event(redacted(load_event(game, e), seats)) for e in move.events]
        except (msgspec.ValidationError, KeyError):  # it cannot be replayed, and may hold a name
            move.events = []
    for match in matches.values():
        if match.theme_author_id == user_id:
            match.theme_author_id = None
            await _erase_dealt_names(session, match.id)
    job.last_match_id = max(matches, default=job.last_match_id)
    return bool(matches)


async def _erase_dealt_names(session: AsyncSession, match_id: int) -> None:
    """Its players' reviews go on with the dates that the theme dealt them."""
    for review in await session.scalars(select(StoredReview).filter_by(match_id=match_id)):
        dealt = msgspec.convert(review.birthdays, list[Birthday])
        review.birthdays = msgspec.to_builtins([one.without_name() for one in dealt])


async def _erase_from_a_server(session: AsyncSession, job: Erasure) -> bool:
    """From the next that knows them, all at once, so that a recount never sees two of them."""
    user_id = job.user_id
    played_in = select(Match.guild_id).join(Seat).where(Seat.user_id == user_id)
    known_in = await session.scalars(
        union(played_in, select(Member.guild_id).filter_by(user_id=user_id))
    )
    guild_id = min((known for known in known_in if known > job.last_guild_id), default=None)
    if guild_id is None:
        return False
    server = await lock_server(session, guild_id)
    season = await session.scalar(select(func.max(Season.number)).filter_by(guild_id=guild_id)) or 1
    former = secrets.choice(former_ids(season))  # new for each server, so that none are linked
    await _replace_in_results(session, guild_id, user_id, former)
    if await _replace_as_opponent(session, guild_id, user_id, former):
        await recount_standings(session, guild_id, season)
    await _replace_in_moderation(session, guild_id, user_id, former, season)
    await tournaments.replace_user(session, guild_id, user_id, former)
    if member := await session.get(Member, (user_id, guild_id)):
        member.name = None
        server.champions_changed |= member.role_id is not None
        if not (member.names_hidden or member.role_id):
            await session.delete(member)
    job.last_guild_id = guild_id
    return True


async def _replace_in_results(
    session: AsyncSession, guild_id: int, user_id: int, former: int
) -> None:
    theirs = {"user_id": user_id, "guild_id": guild_id}
    rivals = select(Rivalry.rival_id).filter_by(**theirs)
    against_them = update(Rivalry).filter_by(guild_id=guild_id, rival_id=user_id)
    await session.execute(against_them.where(Rivalry.user_id.in_(rivals)).values(rival_id=former))
    for table in (Standing, Career, Rivalry):
        await session.execute(update(table).filter_by(**theirs).values(user_id=former))
    await session.execute(delete(CharacterWins).filter_by(**theirs))
    here = exists().where(Match.id == Seat.match_id, Match.guild_id == guild_id)
    seats = update(Seat).where(Seat.user_id == user_id, here)
    await session.execute(seats.values(user_id=former, name=None))


async def _replace_as_opponent(
    session: AsyncSession, guild_id: int, user_id: int, former: int
) -> bool:
    """Say whether that leaves anyone with fewer different opponents."""
    met, has_fewer = cast(Standing.opponents, Text).contains(f'"{user_id}"'), False
    for row in await session.scalars(select(Standing).filter_by(guild_id=guild_id).where(met)):
        before = [former if one == str(user_id) else int(one) for one in row.opponents]
        row.opponents = opponents(row.season, before)
        has_fewer |= len(row.opponents) < len(before)
    return has_fewer


async def _replace_in_moderation(
    session: AsyncSession, guild_id: int, user_id: int, former: int, season: int
) -> None:
    """An exclusion stays in force, or deleting one's data would be a way round it."""
    was_excluded = await exclusion_of(session, guild_id, user_id) is not None
    for column in (Exclusion.user_id, LogEntry.user_id, LogEntry.moderator_id):
        here = update(column.class_).filter_by(guild_id=guild_id).where(column == user_id)
        await session.execute(here.values({column: former}))
    if was_excluded:
        # From the running season, so that its dates do not lead back to the former player.
        kept = {"user_id": user_id, "guild_id": guild_id, "first_season": season}
        await session.execute(insert(session, Exclusion).values(kept))
