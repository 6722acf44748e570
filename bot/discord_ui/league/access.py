"""Who may do what, and which season a request is about."""

from discord.utils import utcnow

from bot.discord_ui.handlers import is_manager
from bot.discord_ui.kit.reply import Problem, Reply
from bot.discord_ui.kit.router import Outdated
from bot.league.seasons import current_season
from bot.rules import GAMES
from bot.storage.database import Database
from bot.storage.models.league import Season

_FURTHEST = 1_000_000


def managed_guild(reply: Reply) -> int:
    """The server's id, if the user may manage it. Every click asks again: roles can be lost."""
    guild_id = reply.guild_id
    if not is_manager(reply):
        _ = reply.language
        raise Problem(_("You need the Manage Server permission to do that."))
    return guild_id


async def open_season(database: Database, reply: Reply) -> Season:
    return await current_season(database, reply.guild_id, utcnow())


def a_count(part: str) -> int:
    """Read a page or season number from a `custom_id`. A forged one could overflow a query."""
    if not 0 <= int(part) <= _FURTHEST:
        raise ValueError(part)
    return int(part)


def a_game(part: str) -> str:
    if part not in GAMES:
        raise ValueError(part)
    return part


def chosen(reply: Reply) -> str:
    """The one value picked in a menu."""
    if len(reply.values) != 1:
        raise Outdated
    return reply.values[0]


def chosen_number(reply: Reply) -> int:
    chosen(reply)
    return chosen_numbers(reply)[0]


def chosen_numbers(reply: Reply) -> list[int]:
    values = reply.values
    if not all(one.isascii() and one.isdigit() and int(one).bit_length() < 64 for one in values):
        raise Outdated
    return [int(value) for value in values]
