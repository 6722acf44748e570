"""Tracks who should hold a server's champion role, and who does hold it."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league.boards import champions, final_podiums
from bot.league.moderation import exclusion_of
from bot.league.results import is_former
from bot.league.seasons import SeasonState, all_seasons
from bot.league.servers import lock_server
from bot.storage.models.league import Member, Server

Holding = tuple[int, int]
"""A user's id and a role's id."""


async def servers_to_check(session: AsyncSession) -> Sequence[int]:
    return (await session.scalars(select(Server.guild_id).where(Server.champions_changed))).all()


async def changes_due(
    session: AsyncSession, guild_id: int
) -> tuple[set[Holding], set[Holding]] | None:
    """The roles to take back and the roles to give, or None until a recount has finished."""
    server = await session.get_one(Server, guild_id)
    role_id = server.champion_role_id if server.has_champion_role else None
    closed = [s for s in await all_seasons(session, guild_id) if s.stage != SeasonState.OPEN]
    due: set[Holding] = set()
    if role_id and closed:
        if (podiums := await final_podiums(session, closed[0])) is None:
            return None
        for champion in champions(podiums):
            user_id = champion.user_id
            if not (is_former(user_id) or await exclusion_of(session, guild_id, user_id)):
                due.add((user_id, role_id))
    held = await holdings(session, guild_id)
    return held - due, due - held


async def holdings(session: AsyncSession, guild_id: int) -> set[Holding]:
    """The roles that the bot has given, and not taken back."""
    holders = select(Member).where(Member.guild_id == guild_id, Member.role_id.is_not(None))
    return {(one.user_id, one.role_id or 0) for one in await session.scalars(holders)}


async def note_role(
    session: AsyncSession, guild_id: int, user_id: int, role_id: int | None
) -> None:
    await lock_server(session, guild_id)
    member = await session.merge(Member(user_id=user_id, guild_id=guild_id, role_id=role_id))
    await session.flush()
    await session.refresh(member)
    # The user has deleted their data, and the row was kept only for the role.
    if not (member.role_id or member.name or member.names_hidden):
        await session.delete(member)


async def note_checked(session: AsyncSession, guild_id: int) -> bool:
    """Stop checking a server if its champion role needs no more work. Return whether it stopped."""
    server = await lock_server(session, guild_id)
    lacks_role = server.has_champion_role and server.champion_role_id is None
    server.champions_changed = lacks_role or await changes_due(session, guild_id) != (set(), set())
    return not server.champions_changed
