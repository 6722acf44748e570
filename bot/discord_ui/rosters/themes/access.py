"""What a member may see of a theme and do to it, and what a theme may be called."""

from typing import NamedTuple

from sqlalchemy.ext.asyncio import AsyncSession

from bot.discord_ui.characters import character_name
from bot.discord_ui.handlers import is_manager
from bot.discord_ui.kit.reply import Problem, Reply
from bot.discord_ui.themes import OWN_LISTS, lookalike_of, looks_numbered, theme_title
from bot.league import erasure, themes
from bot.league.hidden_names import theme_for
from bot.league.members import members
from bot.league.moderation import exclusion_of
from bot.league.servers import server_settings
from bot.league.themes import FIGURES, Theme, all_themes, check_room, theme_of
from bot.locales import Language
from bot.rosters.limits import THEME_NAME_LENGTH
from bot.rosters.lists import Entry
from bot.rosters.names import tidy
from bot.rosters.stand_ins import STAND_INS


async def may_edit(session: AsyncSession, reply: Reply, theme: Theme) -> bool:
    """The season theme decides which matches are rated, so only managers may edit that theme."""
    if theme is FIGURES or is_manager(reply):
        return theme is not FIGURES
    season_id = (await server_settings(session, reply.guild_id)).season_theme_id
    return theme.author_id == reply.user_id and theme.id != season_id


async def editable(session: AsyncSession, reply: Reply, theme_id: int) -> Theme:
    _, theme = reply.language, await theme_of(session, reply.guild_id, theme_id)
    if await may_edit(session, reply, theme):
        return theme
    if theme is FIGURES:
        raise Problem(_("The built-in theme can't be changed or deleted."))
    if theme.author_id == reply.user_id:
        raise Problem(_("While it is the season theme, only a manager can change or delete it."))
    raise Problem(_("Only its creator or a server manager can change or delete that theme."))


async def check_may_write(session: AsyncSession, reply: Reply) -> None:
    """Refuse a user who may not put text into any theme. They can still delete their themes."""
    _ = reply.language
    if await erasure.is_under_way(session, reply.user_id):
        raise Problem(_("Your data is still being deleted. Try again in a minute."))
    if not is_manager(reply) and await exclusion_of(session, reply.guild_id, reply.user_id):
        raise Problem(_("A moderator has excluded you, so you can't make or edit themes here."))


async def check_may_create(session: AsyncSession, reply: Reply, name: str) -> None:
    _, server = reply.language, await server_settings(session, reply.guild_id)
    if not (server.anyone_makes_themes or is_manager(reply)):
        raise Problem(_("In this server, only managers can make themes."))
    await check_may_write(session, reply)
    await check_name_is_free(session, reply, name)
    known = await all_themes(session, reply.guild_id)
    check_room(known, reply.user_id, is_manager=is_manager(reply))


async def check_name_is_free(
    session: AsyncSession, reply: Reply, name: str, renamed_id: int | None = None
) -> None:
    _, known = reply.language, await all_themes(session, reply.guild_id)
    others = [theme for theme in known if theme.id != renamed_id]
    if taken := lookalike_of([OWN_LISTS, *others], name):
        raise Problem(
            _(
                "That name looks like {theme}, which this server already has. Choose another.",
                theme=theme_title(taken, _),
            )
        )
    if looks_numbered(name):
        raise Problem(_("That name looks like the way that I number themes. Choose another."))


def as_name(typed: str, _: Language) -> str:
    name = tidy(typed)
    if not name:
        raise Problem(_("That name looks blank. Choose one that can be seen."))
    if len(name) > THEME_NAME_LENGTH:
        raise Problem(_("A theme's name has 1 to {limit} characters.", limit=THEME_NAME_LENGTH))
    return name


class Contents(NamedTuple):
    """A theme as one member may see it."""

    theme: Theme
    entries: list[Entry]
    """The names are empty if they are hidden from this member."""
    author: str | None
    is_of_season: bool
    may_edit: bool


async def contents(session: AsyncSession, reply: Reply, theme_id: int) -> Contents:
    _, guild_id = reply.language, reply.guild_id
    theme = await theme_of(session, guild_id, theme_id)
    if theme is FIGURES:
        entries = [Entry(0, character_name(one, _), one.month, one.day, True) for one in STAND_INS]
    else:
        entries = await themes.entries(session, theme_id)
    edits = await may_edit(session, reply, theme)
    theme, entries = theme_for(reply.user_id, theme, entries, may_edit=edits)
    authors = (await members(session, guild_id, [theme.author_id])).values()
    is_of_season = (await server_settings(session, guild_id)).season_theme_id == theme_id
    return Contents(theme, entries, next((one.name for one in authors), None), is_of_season, edits)
