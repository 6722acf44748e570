"""A server's seasons. One is always open, and whoever finds it overdue moves on to the next."""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from zoneinfo import ZoneInfo

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league.periods import SeasonLength, period
from bot.league.servers import ServerSettings, lock_server, store_settings
from bot.storage.database import Database
from bot.storage.models.league import Season, Server


class SeasonState(StrEnum):
    OPEN = "open"
    ENDED = "ended"
    """Over, with a podium still to announce."""
    ANNOUNCED = "announced"


class AlreadyEnded(Exception):
    """The season that was to be changed is no longer the open one."""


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
    if season and _is_blank(season):
        # A quiet server would otherwise collect a list of seasons in which nothing happened.
        _schedule(season, server, now, not_before=season.ends_at)
        return season
    return _begin_after(session, server, season, now)


async def still_open(session: AsyncSession, guild_id: int, number: int, now: datetime) -> Season:
    """Lock the server and give its open season, which must be this one."""
    season = await roll_over(session, await lock_server(session, guild_id), now)
    if season.number != number:
        raise AlreadyEnded
    return season


async def end_season(
    session: AsyncSession, guild_id: int, number: int, next_name: str | None, now: datetime
) -> Season:
    """End a season early, and give the next. The number keeps a doubled request from ending two."""
    season = await still_open(session, guild_id, number, now)
    season.ends_at = now
    following = _begin_after(session, await session.get_one(Server, guild_id), season, now)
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
        season.ends_at = max(now, _end_in(season, season.ends_at, chosen.time_zone))
    store_settings(server, chosen)
    season.time_zone, season.length = server.time_zone, server.season_length
    return await roll_over(session, server, now)


def is_ended_by(zone: ZoneInfo, season: Season, now: datetime) -> bool:
    """Whether the open season's last midnight has passed already in another time zone."""
    if season.ends_at is None or _is_blank(season):
        return False
    return _end_in(season, season.ends_at, zone) <= now


def next_end(season: Season, zone: ZoneInfo, now: datetime) -> datetime | None:
    """When the following season would end, if this one ended now."""
    return period(SeasonLength(season.length), zone, now)[1]


async def unannounced(session: AsyncSession) -> Sequence[Season]:
    """Every server's seasons that are open or have a podium to announce, the oldest first."""
    query = select(Season).where(Season.stage.in_((SeasonState.OPEN, SeasonState.ENDED)))
    return (await session.scalars(query.order_by(Season.number))).all()


async def note_announced(session: AsyncSession, season: Season, channel_id: int | None) -> None:
    """With no channel if there was no podium to post."""
    stored = await session.get_one(Season, (season.guild_id, season.number))
    stored.stage, stored.announced_in = SeasonState.ANNOUNCED, channel_id


async def _latest(session: AsyncSession, guild_id: int) -> Season | None:
    query = select(Season).where(Season.guild_id == guild_id).order_by(Season.number.desc())
    return await session.scalar(query.limit(1))


def _is_overdue(season: Season, now: datetime) -> bool:
    return season.ends_at is not None and season.ends_at <= now


def _is_blank(season: Season) -> bool:
    return not (season.matches or season.name)


def _end_in(season: Season, ends_at: datetime, zone: ZoneInfo) -> datetime:
    # The same midnight on another clock. Working it out from the present instead would end a new
    # season within hours, if the old month is still running in the new zone.
    return ends_at.astimezone(ZoneInfo(season.time_zone)).replace(tzinfo=zone)


def _begin_after(
    session: AsyncSession, server: Server, previous: Season | None, now: datetime
) -> Season:
    season = Season(
        guild_id=server.guild_id, number=1, name=None, stage=SeasonState.OPEN, matches=0
    )
    if previous:
        previous.stage, server.champions_changed = SeasonState.ENDED, True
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
