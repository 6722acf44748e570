"""A server's shared lists of birthdays. Every function works inside the caller's transaction."""

from collections.abc import Collection, Iterable, Sequence

from msgspec import Struct, field, structs
from sqlalchemy import delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league.members import note_names
from bot.league.servers import lock_server
from bot.rosters.faults import Reason, Refused
from bot.rosters.limits import (
    IN_PLAY,
    LIST_SIZE,
    THEMES_A_MEMBER,
    THEMES_A_SERVER,
    THEMES_KEPT_FOR_MANAGERS,
)
from bot.rosters.lists import Entry, makes_duplicate, unlisted
from bot.rosters.lookalikes import appearances
from bot.rosters.names import search_key
from bot.rosters.stand_ins import STAND_INS
from bot.rules.contract import Birthday
from bot.storage.models.league import Member
from bot.storage.models.themes import StoredTheme, ThemeEntry


class Theme(Struct, frozen=True):
    id: int
    typed_name: str = field(name="name")
    """The name, even while it is hidden. Use it for editing and matching. Screens show `name`."""
    size: int
    author_id: int | None = None
    names_hidden: bool = False
    """Whether a moderator has hidden the author's names, which hides the theme's name too."""
    revision: int = 0
    """Goes up when its dates change."""
    is_lookalike: bool = False
    """Whether its name looks like that of an older theme, as version 1.1.0 allowed."""

    @property
    def name(self) -> str:
        """The name that anyone may see. It is empty while a moderator hides it."""
        return "" if self.names_hidden else self.typed_name


FIGURES = Theme(0, "", len(STAND_INS))
"""The built-in theme of historical figures. Screens name it in the reader's language."""


async def all_themes(session: AsyncSession, guild_id: int) -> list[Theme]:
    """The built-in theme, and then the server's own themes, the newest first."""
    stored = StoredTheme
    author = (Member.user_id == stored.author_id) & (Member.guild_id == stored.guild_id)
    columns = stored.id, stored.name, stored.size, stored.author_id
    rows = await session.execute(
        select(*columns, Member.names_hidden, stored.revision)
        .join(Member, author)
        .where(stored.guild_id == guild_id)
        .order_by(stored.id)
    )
    themes: list[Theme] = []
    taken: set[str] = set()
    for theme in (Theme(*row) for row in rows):
        keys = appearances(theme.typed_name)
        themes.append(structs.replace(theme, is_lookalike=True) if keys & taken else theme)
        taken |= keys
    return [FIGURES, *reversed(themes)]


async def made_by(session: AsyncSession, guild_id: int, user_id: int) -> list[Theme]:
    return [theme for theme in await all_themes(session, guild_id) if theme.author_id == user_id]


def with_id(themes: Iterable[Theme], theme_id: int | None) -> Theme | None:
    return next((theme for theme in themes if theme.id == theme_id), None)


def with_name(themes: Iterable[Theme], name: str) -> Theme | None:
    return next(
        (theme for theme in themes if search_key(theme.typed_name) == search_key(name)), None
    )


async def theme_of(session: AsyncSession, guild_id: int, theme_id: int) -> Theme:
    if theme := with_id(await all_themes(session, guild_id), theme_id):
        return theme
    raise Refused(Reason.THEME_GONE)


async def entries(session: AsyncSession, theme_id: int) -> list[Entry]:
    """The entries of a stored theme, in the order in which they were added."""
    found = await session.execute(
        select(ThemeEntry.id, ThemeEntry.name, ThemeEntry.month, ThemeEntry.day)
        .where(ThemeEntry.theme_id == theme_id)
        .order_by(ThemeEntry.id)
    )
    return [Entry(*row, in_play=True) for row in found]


async def birthdays(session: AsyncSession, theme_id: int) -> Sequence[Birthday]:
    if theme_id == FIGURES.id:
        return STAND_INS
    return [entry.birthday for entry in await entries(session, theme_id)]


def check_room(themes: Sequence[Theme], user_id: int, *, is_manager: bool) -> None:
    """Raise `Refused` if the user may not add a theme to a server that has these themes."""
    total = sum(theme is not FIGURES for theme in themes)
    has_quota = sum(theme.author_id == user_id for theme in themes) < THEMES_A_MEMBER
    if is_manager:
        # A manager can always use a member's quota, even in a server that others have filled.
        if total >= THEMES_A_SERVER and not has_quota:
            raise Refused(Reason.TOO_MANY_THEMES)
    elif not has_quota:
        raise Refused(Reason.THEME_QUOTA_USED)
    elif total >= THEMES_A_SERVER - THEMES_KEPT_FOR_MANAGERS:
        raise Refused(Reason.THEMES_LEFT_FOR_MANAGERS)


async def create(
    session: AsyncSession,
    guild_id: int,
    name: str,
    held: Iterable[Birthday],
    *,
    author_id: int,
    author_name: str,
) -> int:
    await lock_server(session, guild_id)
    await note_names(session, guild_id, {author_id: author_name})
    theme = StoredTheme(guild_id=guild_id, author_id=author_id, name=name, size=0)
    session.add(theme)
    await session.flush()
    await add(session, theme.id, held)
    return theme.id


# The functions below change a theme. The caller must hold the lock on the theme's server.


async def add(
    session: AsyncSession, theme_id: int, more: Iterable[Birthday], *, exactly: bool = False
) -> None:
    listed = await entries(session, theme_id)
    new = unlisted(more, listed, exactly=exactly)
    if new or not listed:
        await _note_new_dates(session, theme_id, len(listed) + len(new))
        rows = [_columns(one) for one in new]
        await session.execute(insert(ThemeEntry).values(theme_id=theme_id), rows)


async def refill(session: AsyncSession, theme_id: int, held: Iterable[Birthday]) -> None:
    await session.execute(delete(ThemeEntry).filter_by(theme_id=theme_id))
    await add(session, theme_id, held)


async def edit(session: AsyncSession, theme_id: int, entry_id: int, birthday: Birthday) -> None:
    listed = await entries(session, theme_id)
    old = next((entry for entry in listed if entry.id == entry_id), None)
    if old is None:
        raise Refused(Reason.NOT_IN_THEME)
    if makes_duplicate(old, birthday, listed):
        raise Refused(Reason.ALREADY_IN_THEME)
    if (birthday.month, birthday.day) != (old.month, old.day):
        await _note_new_dates(session, theme_id, len(listed))
    await session.execute(update(ThemeEntry).filter_by(id=entry_id).values(_columns(birthday)))


async def remove(session: AsyncSession, theme_id: int, ids: Collection[int]) -> list[Entry]:
    """Remove entries from a theme, and return the entries that were removed."""
    listed = await entries(session, theme_id)
    removed = [entry for entry in listed if entry.id in ids]
    if not removed:
        raise Refused(Reason.NOT_IN_THEME)
    await _note_new_dates(session, theme_id, len(listed) - len(removed))
    await session.execute(delete(ThemeEntry).where(ThemeEntry.id.in_([e.id for e in removed])))
    return removed


async def rename(session: AsyncSession, theme_id: int, name: str) -> None:
    await session.execute(update(StoredTheme).filter_by(id=theme_id).values(name=name))


async def set_author(
    session: AsyncSession, guild_id: int, theme_id: int, user_id: int, name: str
) -> None:
    await note_names(session, guild_id, {user_id: name})
    await session.execute(update(StoredTheme).filter_by(id=theme_id).values(author_id=user_id))


async def delete_theme(session: AsyncSession, theme_id: int) -> None:
    await session.execute(delete(StoredTheme).filter_by(id=theme_id))


def _columns(one: Birthday) -> dict[str, str | int]:
    return {
        "name": one.name,
        "search_key": search_key(one.name),
        "month": one.month,
        "day": one.day,
    }


async def _note_new_dates(session: AsyncSession, theme_id: int, size: int) -> None:
    if size < IN_PLAY:
        raise Refused(Reason.THEME_TOO_SMALL)
    if size > LIST_SIZE:
        raise Refused(Reason.THEME_TOO_LARGE)
    changed = {"size": size, "revision": StoredTheme.revision + 1}
    await session.execute(update(StoredTheme).filter_by(id=theme_id).values(changed))
