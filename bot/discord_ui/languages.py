"""Which language an answer is in when everyone can see it."""

from bot.discord_ui.kit.reply import Reply
from bot.league.servers import server_settings
from bot.locales import Language, language
from bot.storage.database import Database


async def public_language(database: Database, reply: Reply) -> Language:
    """The server's, if it has chosen one, or else the caller's."""
    if (guild_id := reply.interaction.guild_id) is None:
        return reply.language
    async with database.read() as session:
        chosen = (await server_settings(session, guild_id)).language
    return language(chosen) if chosen else reply.language
