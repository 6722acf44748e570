"""A server's seasons. One is always open, and whoever finds it overdue moves on to the next."""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from zoneinfo import ZoneInfo

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league.periods import SeasonLength, period
from bot.league.servers import ServerSettings, lock_server
from bot.storage.database import Database
from bot.storage.models.league import Season, Server


class Stage(StrEnum):
    OPEN = "open"
    ENDED = "ended"
    """Over, with a podium still to announce."""
    ANNOUNCED = "announced"


class AlreadyEnded(Exception):
    """The season that was to be ended is no longer the open one."""


async def all_seasons(session: AsyncSession, guild_id: int) -> Sequence[Season]:
    """The newest first."""
    query = select(Season).where(Season.guild_id == guild_id).order_by(Season.number.desc())
    return (await session.scalars(query)).all()


async def current_season(database: Database, guild_id: int, now: datetime) -> Season:
    """The open season. It only waits for the writer when a new one has to begin."""
    async with database.read() as session:
        season = await _latest(session, guild_id)
    if season and not _is_overdue(season, now):
        return season
    async with database.write() as session:
        return await roll_over(session, await lock_server(session, guild_id), now)


async def roll_over(session: AsyncSession, server: Server, now: datetime) -> Season:
    """The season that a locked server is in now, however long it is since anyone looked."""
    season = await _latest(session, server.guild_id)
    if season and not _is_overdue(season, now):
        return season
    if season and not season.matches and not season.name:
        # A quiet server would otherwise collect a list of seasons in which nothing happened.
        _schedule(season, server, now, not_before=season.ends_at)
        return season
    return _begin_after(session, server, season, now)


async def end_season(
    session: AsyncSession, guild_id: int, number: int, next_name: str | None, now: datetime
) -> Season:
    """End a season early, and give the next. The number keeps a doubled request from ending two."""
    server = await lock_server(session, guild_id)
    season = await roll_over(session, server, now)
    if season.number != number:
        raise AlreadyEnded
    season.ends_at = now
    following = _begin_after(session, server, season, now)
    following.name = next_name
    return following


async def change_settings(
    session: AsyncSession, guild_id: int, chosen: ServerSettings, now: datetime
) -> Season:
    """Store a server's settings. The open season keeps its results and takes the new calendar."""
    server = await lock_server(session, guild_id)
    season = await roll_over(session, server, now)
    if chosen.season_length != server.season_length:
        _, season.ends_at = period(chosen.season_length, chosen.time_zone, now)
    elif season.ends_at:
        # The same midnight on another clock. Working it out from `now` instead would end a new
        # season within hours, if the old month is still running in the new zone.
        midnight = season.ends_at.astimezone(ZoneInfo(season.time_zone))
        season.ends_at = max(now, midnight.replace(tzinfo=chosen.time_zone))
    server.language, server.clock = chosen.language, chosen.clock
    server.time_zone = season.time_zone = chosen.time_zone.key
    server.season_length = season.length = chosen.season_length
    return await roll_over(session, server, now)


async def unannounced(session: AsyncSession) -> Sequence[Season]:
    """Every server's seasons that are open or have a podium to announce, the oldest first."""
    query = select(Season).where(Season.stage.in_((Stage.OPEN, Stage.ENDED)))
    return (await session.scalars(query.order_by(Season.number))).all()


async def take_announcement(session: AsyncSession, season: Season) -> bool:
    """Whether the caller is the one to announce an ended season. Only one caller ever is."""
    waiting = update(Season).filter_by(
        guild_id=season.guild_id, number=season.number, stage=Stage.ENDED
    )
    taken = await session.scalar(waiting.values(stage=Stage.ANNOUNCED).returning(Season.number))
    return taken is not None


async def _latest(session: AsyncSession, guild_id: int) -> Season | None:
    query = select(Season).where(Season.guild_id == guild_id).order_by(Season.number.desc())
    return await session.scalar(query.limit(1))


def _is_overdue(season: Season, now: datetime) -> bool:
    return season.ends_at is not None and season.ends_at <= now


def _begin_after(
    session: AsyncSession, server: Server, previous: Season | None, now: datetime
) -> Season:
    season = Season(guild_id=server.guild_id, number=1, name=None, stage=Stage.OPEN, matches=0)
    if previous:
        previous.stage = Stage.ENDED
        season.number = previous.number + 1
    _schedule(season, server, now, not_before=previous.ends_at if previous else None)
    session.add(season)
    return season


def _schedule(season: Season, server: Server, now: datetime, not_before: datetime | None) -> None:
    starts_at, season.ends_at = period(
        SeasonLength(server.season_length), ZoneInfo(server.time_zone), now
    )
    season.starts_at = max(starts_at, not_before or starts_at)
    season.length, season.time_zone = server.season_length, server.time_zone
