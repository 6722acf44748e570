"""A running tournament's copy of its theme. Editing or deleting the theme leaves the copy alone."""

import msgspec
from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league import themes
from bot.league.members import has_names_hidden
from bot.league.themes import Theme
from bot.rules.contract import Birthday
from bot.storage.models.themes import StoredTheme
from bot.storage.models.tournaments import KeptTheme


async def keep(session: AsyncSession, tournament_id: int, theme_id: int) -> None:
    """Copy the theme, unless there is already a copy, or the theme is built in or deleted."""
    if await session.scalar(select(KeptTheme.theme_id).filter_by(tournament_id=tournament_id)):
        return
    # Lock the theme, so that its author's data cannot be erased between this read and the copy.
    if theme := await session.get(StoredTheme, theme_id, with_for_update=True):
        kept = KeptTheme(tournament_id=tournament_id, theme_id=theme_id)
        kept.author_id, kept.name = theme.author_id, theme.name
        kept.birthdays = msgspec.to_builtins(await themes.birthdays(session, theme_id))
        session.add(kept)


async def discard(session: AsyncSession, tournament_id: int) -> None:
    await session.execute(delete(KeptTheme).filter_by(tournament_id=tournament_id))


async def theme(session: AsyncSession, guild_id: int, tournament_id: int) -> Theme | None:
    if (kept := await session.get(KeptTheme, tournament_id)) is None:
        return None
    author_id = kept.author_id
    is_hidden = author_id is not None and await has_names_hidden(session, guild_id, author_id)
    return Theme(kept.theme_id, kept.name, len(kept.birthdays), author_id, is_hidden)


async def birthdays(session: AsyncSession, tournament_id: int) -> list[Birthday]:
    kept = await session.get(KeptTheme, tournament_id)
    return msgspec.convert(kept.birthdays, list[Birthday]) if kept else []


async def erase_author(session: AsyncSession, user_id: int) -> None:
    """Erase the names in copies of the user's themes. The tournaments go on with only the dates."""
    theirs = select(KeptTheme).filter_by(author_id=user_id).with_for_update()
    for kept in await session.scalars(theirs):
        kept.author_id, kept.name = None, ""
        kept.birthdays = [one | {"name": ""} for one in kept.birthdays]
