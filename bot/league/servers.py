"""What a server has chosen, and the lock on its seasons and figures."""

from dataclasses import dataclass, field
from zoneinfo import ZoneInfo

from sqlalchemy.ext.asyncio import AsyncSession

from bot.league.periods import SeasonLength
from bot.storage.models.league import Server
from bot.storage.upsert import insert


@dataclass(frozen=True, slots=True)
class ServerSettings:
    language: str | None = None
    """None leaves each table to the language of whoever starts it."""
    clock: str | None = None
    time_zone: ZoneInfo = field(default_factory=lambda: ZoneInfo("Asia/Tokyo"))
    season_length: SeasonLength = SeasonLength.QUARTERLY
    suggest_when_rated: bool = True
    table_channel_ids: tuple[int, ...] = ()
    """Where tables may open, their threads included. With none, anywhere."""
    announcement_channel_id: int | None = None
    has_champion_role: bool = False
    standard_rules: dict[str, dict[str, int]] = field(default_factory=dict)
    """By game, the house rules that differ from the default. Any others make a table casual."""
    season_theme_id: int | None = None
    """The theme of every rated match that has birthdays, unless it has since been deleted."""
    anyone_makes_themes: bool = True


async def server_settings(session: AsyncSession, guild_id: int) -> ServerSettings:
    server = await session.get(Server, guild_id)
    if server is None:
        return ServerSettings()
    return ServerSettings(
        server.language,
        server.clock,
        ZoneInfo(server.time_zone),
        SeasonLength(server.season_length),
        server.suggest_when_rated,
        tuple(server.table_channel_ids),
        server.announcement_channel_id,
        server.has_champion_role,
        server.standard_rules,
        server.season_theme_id,
        server.anyone_makes_themes,
    )


def store_settings(server: Server, chosen: ServerSettings) -> None:
    server.champions_changed |= chosen.has_champion_role != server.has_champion_role
    server.language, server.clock = chosen.language, chosen.clock
    server.time_zone, server.season_length = chosen.time_zone.key, chosen.season_length
    server.suggest_when_rated = chosen.suggest_when_rated
    server.table_channel_ids = list(chosen.table_channel_ids)
    server.announcement_channel_id = chosen.announcement_channel_id
    server.has_champion_role = chosen.has_champion_role
    server.standard_rules, server.season_theme_id = chosen.standard_rules, chosen.season_theme_id
    server.anyone_makes_themes = chosen.anyone_makes_themes


async def lock_server(session: AsyncSession, guild_id: int) -> Server:
    """A server's row, made if it is new, and held until the transaction ends."""
    defaults = ServerSettings()
    new = insert(session, Server).values(
        guild_id=guild_id,
        time_zone=defaults.time_zone.key,
        season_length=defaults.season_length,
        matches_ended=0,
    )
    await session.execute(new.on_conflict_do_nothing())
    # FOR NO KEY UPDATE: unlike FOR UPDATE, it lets others insert rows that refer to this one.
    lock = {"key_share": True}
    return await session.get_one(Server, guild_id, with_for_update=lock, populate_existing=True)
