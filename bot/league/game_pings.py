"""Ping me for games: who has switched it on in a server, and who may be called to a lobby."""

from collections.abc import Collection, Mapping
from datetime import datetime, timedelta

from sqlalchemy import delete, exists, select, update
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import aliased

from bot.league.servers import lock_server
from bot.storage.models.league import GamePing
from bot.storage.models.moderation import Exclusion
from bot.storage.upsert import insert

BETWEEN_CALLS = timedelta(hours=3)
"""The least time between two calls to one person, whichever servers they come from."""


async def is_on(session: AsyncSession, guild_id: int, user_id: int) -> bool:
    stored = await session.get(GamePing, (user_id, guild_id))
    return stored is not None and stored.is_on


async def switch_on(session: AsyncSession, guild_id: int, user_id: int) -> None:
    await lock_server(session, guild_id)  # this creates the row of a new server
    new = insert(session, GamePing).values(user_id=user_id, guild_id=guild_id, is_on=True)
    keys = [GamePing.user_id, GamePing.guild_id]
    await session.execute(new.on_conflict_do_update(index_elements=keys, set_={"is_on": True}))


async def switch_off(session: AsyncSession, guild_id: int, *user_ids: int) -> None:
    """The time of a last call is kept, so that switching on again brings no early call."""
    theirs = GamePing.guild_id == guild_id, GamePing.user_id.in_(user_ids)
    await session.execute(delete(GamePing).where(*theirs, GamePing.called_at.is_(None)))
    await session.execute(update(GamePing).where(*theirs).values(is_on=False))


async def candidates(session: AsyncSession, guild_id: int, now: datetime, most: int) -> list[int]:
    """The users who may be called now, beginning with those who were called longest ago."""
    anywhere = aliased(GamePing)
    called_lately = exists().where(
        anywhere.user_id == GamePing.user_id, anywhere.called_at > now - BETWEEN_CALLS
    )
    excluded = select(Exclusion.user_id).filter_by(guild_id=guild_id, last_season=None)
    query = (
        select(GamePing.user_id)
        .filter_by(guild_id=guild_id, is_on=True)
        .where(~called_lately, GamePing.user_id.not_in(excluded))
        .order_by(GamePing.called_at.nulls_first(), GamePing.user_id)
    )
    return list(await session.scalars(query.limit(most)))


async def note_call(
    session: AsyncSession, guild_id: int, user_ids: Collection[int], now: datetime
) -> dict[int, datetime | None]:
    """Record a call to those of the users who may still be called, and give each one's last call.

    The users' rows in all servers are locked, so that two lobbies cannot both call one person.
    """
    query = select(GamePing).where(GamePing.user_id.in_(user_ids)).with_for_update()
    rows = (await session.scalars(query.order_by(GamePing.user_id, GamePing.guild_id))).all()
    lately = {row.user_id for row in rows if row.called_at and row.called_at > now - BETWEEN_CALLS}
    before = {}
    for row in rows:
        if row.guild_id == guild_id and row.is_on and row.user_id not in lately:
            before[row.user_id], row.called_at = row.called_at, now
    return before


async def undo_call(
    session: AsyncSession, guild_id: int, before: Mapping[int, datetime | None]
) -> None:
    """Forget a call that was never posted. `before` is what `note_call` returned."""
    for user_id, called_at in before.items():
        theirs = update(GamePing).filter_by(user_id=user_id, guild_id=guild_id)
        await session.execute(theirs.values(called_at=called_at))
