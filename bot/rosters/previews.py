"""Drafts that wait for Import or Cancel. They are stored, so they outlive a restart."""

import zlib
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta

import msgspec
from sqlalchemy import delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.rosters.faults import Reason, Refused
from bot.rosters.reading.draft import Draft
from bot.storage.models.birthdays import ImportPreview as Preview

LIFETIME = timedelta(hours=1)
KEPT_EACH = 3
"""A user's older previews are dropped, which bounds the room that one user can take."""


@dataclass(frozen=True, slots=True)
class ForTheme:
    """The theme that a preview will be imported into, instead of the user's own list."""

    guild_id: int
    name: str
    theme_id: int | None = None
    """None for a new theme."""
    replaces: bool = False
    """Whether the import replaces the theme's entries, instead of adding to them."""


def pack(draft: Draft) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(draft))


def unpack(packed: bytes) -> Draft:
    try:
        return msgspec.msgpack.decode(zlib.decompress(packed), type=Draft)
    except msgspec.ValidationError:  # it was stored before an upgrade of the bot
        raise Refused(Reason.PREVIEW_GONE) from None


async def save(
    session: AsyncSession, user_id: int, packed: bytes, now: datetime, theme: ForTheme | None = None
) -> int:
    """Gives the preview's id."""
    preview = Preview(user_id=user_id, expires_at=now + LIFETIME, draft=packed)
    preview.theme = asdict(theme) if theme else None
    session.add(preview)
    await session.flush()
    theirs = Preview.user_id == user_id
    newest = select(Preview.id).where(theirs).order_by(Preview.id.desc()).limit(KEPT_EACH)
    await session.execute(delete(Preview).where(theirs, Preview.id.not_in(newest)))
    return preview.id


async def load(
    session: AsyncSession, user_id: int, preview_id: int, now: datetime
) -> tuple[bytes, ForTheme | None]:
    found = await session.scalar(
        select(Preview).where(
            Preview.id == preview_id, Preview.user_id == user_id, Preview.expires_at > now
        )
    )
    if found is None:
        raise Refused(Reason.PREVIEW_GONE)
    return found.draft, ForTheme(**found.theme) if found.theme else None


async def replace(session: AsyncSession, preview_id: int, packed: bytes) -> None:
    await session.execute(update(Preview).where(Preview.id == preview_id).values(draft=packed))


async def discard(session: AsyncSession, user_id: int, preview_id: int) -> None:
    """Only one caller succeeds, so a doubled click, or Import racing Cancel, acts once."""
    theirs = (Preview.id == preview_id, Preview.user_id == user_id)
    if not await session.scalar(delete(Preview).where(*theirs).returning(Preview.id)):
        raise Refused(Reason.PREVIEW_GONE)


async def discard_expired(session: AsyncSession, now: datetime) -> None:
    await session.execute(delete(Preview).where(Preview.expires_at <= now))


async def next_expiry(session: AsyncSession) -> datetime | None:
    return await session.scalar(select(func.min(Preview.expires_at)))
