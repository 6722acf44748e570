"""What is known of a server's members, apart from their results."""

from collections.abc import Iterable, Mapping

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.storage.models.league import Member
from bot.storage.upsert import insert


async def note_names(session: AsyncSession, guild_id: int, names: Mapping[int, str | None]) -> None:
    """Store users' current display names. The caller holds the server's lock."""
    rows = [{"user_id": user, "guild_id": guild_id, "name": name} for user, name in names.items()]
    if rows:
        new = insert(session, Member)
        keys, update = [Member.user_id, Member.guild_id], {"name": new.excluded.name}
        await session.execute(new.on_conflict_do_update(index_elements=keys, set_=update), rows)


async def members(
    session: AsyncSession, guild_id: int, user_ids: Iterable[int | None]
) -> dict[int, Member]:
    query = select(Member).where(Member.user_id.in_(set(user_ids)), Member.guild_id == guild_id)
    return {member.user_id: member for member in await session.scalars(query)}


async def has_names_hidden(session: AsyncSession, guild_id: int, user_id: int) -> bool:
    member = await session.get(Member, (user_id, guild_id))
    return member is not None and member.names_hidden
