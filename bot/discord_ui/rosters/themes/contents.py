"""A theme as one member may see it."""

from typing import NamedTuple

from sqlalchemy.ext.asyncio import AsyncSession

from bot.discord_ui.characters import character_name
from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.rosters.themes.access import may_edit
from bot.league import themes
from bot.league.hidden_names import theme_for
from bot.league.members import members
from bot.league.servers import server_settings
from bot.league.themes import FIGURES, Theme
from bot.rosters.lists import Entry
from bot.rosters.stand_ins import STAND_INS


class Contents(NamedTuple):
    theme: Theme
    entries: list[Entry]
    """Their names are empty where they are hidden from this member."""
    author: str | None
    is_of_season: bool
    may_edit: bool


async def contents(session: AsyncSession, reply: Reply, theme_id: int) -> Contents:
    _, guild_id = reply.language, reply.guild_id
    theme = await themes.theme_of(session, guild_id, theme_id)
    if theme is FIGURES:
        entries = [Entry(0, character_name(one, _), one.month, one.day, True) for one in STAND_INS]
    else:
        entries = await themes.entries(session, theme_id)
    edits = await may_edit(session, reply, theme)
    theme, entries = theme_for(reply.user_id, theme, entries, may_edit=edits)
    authors = (await members(session, guild_id, [theme.author_id])).values()
    is_of_season = (await server_settings(session, guild_id)).season_theme_id == theme_id
    return Contents(theme, entries, next((one.name for one in authors), None), is_of_season, edits)
