"""Helpers that the league's handlers share: the manager check, the open season, a game's name."""

from discord.utils import utcnow

from bot.discord_ui.handlers import is_manager
from bot.discord_ui.kit.reply import Problem, Reply
from bot.league.seasons import current_season
from bot.rules import GAMES
from bot.storage.database import Database
from bot.storage.models.league import Season


def managed_guild(reply: Reply) -> int:
    """The server's id, if the user may manage it. Check on every click, as roles can be lost."""
    guild_id = reply.guild_id
    if not is_manager(reply):
        _ = reply.language
        raise Problem(_("You need the Manage Server permission to do that."))
    return guild_id


async def open_season(database: Database, reply: Reply) -> Season:
    return await current_season(database, reply.guild_id, utcnow())


def a_game(part: str) -> str:
    if part not in GAMES:
        raise ValueError(part)
    return part
