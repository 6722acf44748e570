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
BETWEEN_OWN_CALLS = timedelta(hours=1)
"""The least time between two calls that one person makes in a server."""


async def is_on(session: AsyncSession, guild_id: int, user_id: int) -> bool:
    stored = await session.get(GamePing, (user_id, guild_id))
    return stored is not None and stored.is_on


async def switch_on(session: AsyncSession, guild_id: int, user_id: int) -> None:
    await lock_server(session, guild_id)  # this creates the row of a new server
    new = insert(session, GamePing).values(user_id=user_id, guild_id=guild_id, is_on=True)
    keys = [GamePing.user_id, GamePing.guild_id]
    await session.execute(new.on_conflict_do_update(index_elements=keys, set_={"is_on": True}))


async def switch_off(session: AsyncSession, guild_id: int, *user_ids: int) -> None:
    """The times of the last calls are kept, so that switching off and on allows no early call."""
    theirs = GamePing.guild_id == guild_id, GamePing.user_id.in_(user_ids)
    await session.execute(update(GamePing).where(*theirs).values(is_on=False))
    await _delete_empty(session, guild_id, user_ids)


async def _delete_empty(session: AsyncSession, guild_id: int, user_ids: Collection[int]) -> None:
    empty = delete(GamePing).filter_by(is_on=False, called_at=None, made_call_at=None)
    await session.execute(empty.filter_by(guild_id=guild_id).where(GamePing.user_id.in_(user_ids)))


async def may_call_at(session: AsyncSession, guild_id: int, user_id: int) -> datetime | None:
    """When the user may next call players in this server. None if they have never called."""
    stored = await session.get(GamePing, (user_id, guild_id))
    return stored.made_call_at + BETWEEN_OWN_CALLS if stored and stored.made_call_at else None


async def note_caller(
    session: AsyncSession, guild_id: int, user_id: int, at: datetime | None
) -> None:
    """Record when the user called players. None takes back a call that was never posted."""
    await lock_server(session, guild_id)
    new = insert(session, GamePing).values(
        user_id=user_id, guild_id=guild_id, is_on=False, made_call_at=at
    )
    keys = [GamePing.user_id, GamePing.guild_id]
    await session.execute(new.on_conflict_do_update(index_elements=keys, set_={"made_call_at": at}))
    await _delete_empty(session, guild_id, [user_id])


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
