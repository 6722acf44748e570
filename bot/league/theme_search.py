"""Searching all of a server's themes at once, for the suggestions of `/toyon roster add`."""

from collections.abc import Collection

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league.moderation import excluded_from
from bot.rosters.names import search_key
from bot.rules.contract import Birthday
from bot.storage.models.league import Member
from bot.storage.models.themes import StoredTheme, ThemeEntry


async def searchable(session: AsyncSession, guild_id: int, reader_id: int) -> list[int]:
    """The ids of the themes to suggest from.

    A theme is left out if a moderator has excluded its author or hidden their names, unless the
    reader is that author.
    """
    author = (Member.user_id == StoredTheme.author_id) & (Member.guild_id == StoredTheme.guild_id)
    query = select(StoredTheme.id, StoredTheme.author_id, Member.names_hidden).join(Member, author)
    themes = await session.execute(query.where(StoredTheme.guild_id == guild_id))
    excluded = await excluded_from(session, guild_id)
    return [
        theme_id
        for theme_id, author_id, is_hidden in themes
        if author_id == reader_id or not (is_hidden or author_id in excluded)
    ]


async def names(
    session: AsyncSession, theme_ids: Collection[int], typed: str, most: int
) -> list[str]:
    """The names that contain the typed text: an equal name first, then those that start with it."""
    key, wanted = ThemeEntry.search_key, search_key(typed)
    found = select(ThemeEntry.name).where(
        ThemeEntry.theme_id.in_(theme_ids), key.contains(wanted, autoescape=True)
    )
    # Merging repeated names in SQL would sort every match. With a plain limit, the database keeps
    # only the best rows. The limit leaves room for each name to be in every theme.
    best = found.order_by(func.substr(key, 1, len(wanted)) != wanted, key, ThemeEntry.name)
    repeated = await session.scalars(best.limit(most * len(theme_ids)))
    return list(dict.fromkeys(repeated))[:most]


async def named(session: AsyncSession, theme_ids: Collection[int], name: str) -> list[Birthday]:
    """The distinct entries whose names have the same `search_key` as this name."""
    query = select(ThemeEntry.name, ThemeEntry.month, ThemeEntry.day).where(
        ThemeEntry.theme_id.in_(theme_ids), ThemeEntry.search_key == search_key(name)
    )
    return [Birthday(*row) for row in await session.execute(query.distinct())]
