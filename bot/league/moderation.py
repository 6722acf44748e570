"""Voiding a match, excluding a member and hiding their characters' names, and undoing each.

Each `set_` function returns whether it changed anything. A doubled click is logged only once.
"""

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league.counting import recount_standings, recount_statistics
from bot.league.members import has_names_hidden
from bot.league.mod_log import Action, Request, record
from bot.league.seasons import roll_over, still_open
from bot.league.servers import lock_server
from bot.storage.models.league import Match, Member
from bot.storage.models.moderation import Exclusion


async def set_voided(session: AsyncSession, request: Request, match_id: int, voided: bool) -> bool:
    """Void or unvoid a match. Raises `AlreadyEnded` unless the match is in the running season."""
    await lock_server(session, request.guild_id)
    match = await session.get_one(Match, match_id)
    season = await still_open(session, request.guild_id, match.season or 0, request.at)
    if match.voided == voided:
        return False
    match.voided = voided
    season.matches += -1 if voided else 1
    await recount_standings(session, season.guild_id, season.number)
    await recount_statistics(session, season.guild_id, season.number)
    await record(session, request, Action.VOID if voided else Action.UNVOID, detail=match.number)
    return True


async def exclusion_of(session: AsyncSession, guild_id: int, user_id: int) -> Exclusion | None:
    """The exclusion that is in force, if any."""
    query = select(Exclusion).filter_by(user_id=user_id, guild_id=guild_id, last_season=None)
    return await session.scalar(query)


async def excluded_from(session: AsyncSession, guild_id: int) -> set[int]:
    query = select(Exclusion.user_id).filter_by(guild_id=guild_id, last_season=None)
    return set(await session.scalars(query))


async def set_excluded(
    session: AsyncSession, request: Request, user_id: int, name: str, excluded: bool
) -> bool:
    """Exclude or restore a member from the running season on. Closed seasons do not change."""
    server = await lock_server(session, request.guild_id)
    season = await roll_over(session, server, request.at)
    in_force = await exclusion_of(session, server.guild_id, user_id)
    if (in_force is not None) == excluded:
        return False
    if in_force is None:
        session.add(
            Exclusion(user_id=user_id, guild_id=server.guild_id, first_season=season.number)
        )
    elif in_force.first_season == season.number:
        await session.delete(in_force)
    else:
        in_force.last_season = season.number - 1
    server.champions_changed = True
    await recount_standings(session, server.guild_id, season.number)
    action = Action.EXCLUDE if excluded else Action.RESTORE
    await record(session, request, action, user_id=user_id, name=name)
    return True


async def set_names_hidden(
    session: AsyncSession, request: Request, user_id: int, name: str, hidden: bool
) -> bool:
    await lock_server(session, request.guild_id)
    if await has_names_hidden(session, request.guild_id, user_id) == hidden:
        return False
    await session.merge(Member(user_id=user_id, guild_id=request.guild_id, names_hidden=hidden))
    action = Action.HIDE_NAMES if hidden else Action.SHOW_NAMES
    await record(session, request, action, user_id=user_id, name=name)
    return True
