"""The base of the classes whose methods answer commands, buttons and forms."""

import discord
from discord.ext.commands import Cog

from bot.discord_ui.kit.reply import Reply
from bot.league.mod_log import Request
from bot.storage.database import Database


class Handlers(Cog):
    def __init__(self, database: Database) -> None:
        self._database = database


def moderators_request(reply: Reply) -> Request:
    interaction, now = reply.interaction, discord.utils.utcnow()
    return Request(
        interaction.id, reply.guild_id, reply.user_id, interaction.user.display_name, now
    )
