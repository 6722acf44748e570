"""What a button needs that does not fit in its `custom_id`.

Every function works inside the caller's transaction.
"""

from datetime import datetime, timedelta
from typing import ClassVar, TypeVar

import msgspec
from sqlalchemy import delete, func, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.rosters.faults import Reason, Refused
from bot.rules.contract import Birthday
from bot.storage.models.birthdays import ButtonData

KEPT_EACH = 25
"""A user keeps only this many rows of each kind, which bounds the room that one user can take."""


class Data(msgspec.Struct, omit_defaults=True):
    kind: ClassVar[str]
    lifetime: ClassVar[timedelta | None] = timedelta(hours=1)


class Removed(Data):
    """Entries that Undo can put back."""

    kind = "removed"
    birthdays: list[Birthday]
    successors: list[int | None]
    """For each birthday, the id of the reserve that took its place in play."""


class Shared(Data):
    """The entries that a post shows, whatever has become of the list since."""

    kind = "shared"
    lifetime = None  # A server may pin the post, so its buttons must go on working.
    birthdays: list[Birthday]


class Typed(Data):
    """A long name, with which the form for editing an entry opens again."""

    kind = "typed"
    name: str


Kind = TypeVar("Kind", bound=Data)


async def save(
    session: AsyncSession, user_id: int, data: Data, now: datetime, theme_id: int | None = None
) -> int:
    """Store text that belongs to this user, and give the id for the button."""
    row = ButtonData(user_id=user_id, kind=data.kind, theme_id=theme_id)
    row.data = msgspec.to_builtins(data)
    row.expires_at = now + data.lifetime if data.lifetime else None
    session.add(row)
    await session.flush()
    theirs = (ButtonData.user_id == user_id, ButtonData.kind == data.kind)
    newest = select(ButtonData.id).where(*theirs).order_by(ButtonData.id.desc()).limit(KEPT_EACH)
    await session.execute(delete(ButtonData).where(*theirs, ButtonData.id.not_in(newest)))
    return row.id


async def load(
    session: AsyncSession,
    user_id: int,
    kind: type[Kind],
    data_id: int,
    now: datetime,
    theme_id: int | None = None,
) -> Kind:
    """The user and the theme must be those given to `save`, since anyone can forge an id."""
    is_kept = ButtonData.expires_at.is_(None) | (ButtonData.expires_at > now)
    query = select(ButtonData.data).where(ButtonData.id == data_id, is_kept)
    data = await session.scalar(query.filter_by(user_id=user_id, kind=kind.kind, theme_id=theme_id))
    if data is None:
        raise Refused(Reason.SHARE_GONE if kind is Shared else Reason.BUTTON_EXPIRED)
    return msgspec.convert(data, kind)


async def erase(session: AsyncSession, user_id: int) -> None:
    await session.execute(delete(ButtonData).filter_by(user_id=user_id))


async def erase_edits(session: AsyncSession, user_id: int) -> None:
    """Erase what edits to the user's own list left behind. What they shared stays."""
    theirs = delete(ButtonData).filter_by(user_id=user_id, theme_id=None)
    await session.execute(theirs.where(ButtonData.kind != Shared.kind))


async def discard_expired(session: AsyncSession, now: datetime) -> None:
    await session.execute(delete(ButtonData).where(ButtonData.expires_at <= now))


async def next_expiry(session: AsyncSession) -> datetime | None:
    return await session.scalar(select(func.min(ButtonData.expires_at)))
