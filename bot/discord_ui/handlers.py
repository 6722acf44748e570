"""The base of the classes whose methods answer commands, buttons and forms."""

import discord
from discord.ext.commands import Cog

from bot.discord_ui.kit.reply import Reply
from bot.league.members import members
from bot.league.mod_log import Request
from bot.storage.database import Database


class Handlers(Cog):
    def __init__(self, database: Database) -> None:
        self._database = database

    async def _name_of(self, reply: Reply, user_id: int) -> str:
        """A button has no room for it, and the member may never have played here."""
        async with self._database.read() as session:
            known = (await members(session, reply.guild_id, [user_id])).get(user_id)
        if known and known.name:
            return known.name
        client: discord.Client = reply.interaction.client
        return (await client.fetch_user(user_id)).display_name


def is_manager(reply: Reply) -> bool:
    permissions = reply.interaction.permissions
    return permissions.manage_guild or permissions.administrator


def moderators_request(reply: Reply) -> Request:
    interaction, now = reply.interaction, discord.utils.utcnow()
    return Request(
        interaction.id, reply.guild_id, reply.user_id, interaction.user.display_name, now
    )
