"""Posting the home screen when the bot joins a server, and when someone mentions the bot."""

import logging
from datetime import timedelta

import discord
from discord.utils import utcnow

from bot.discord_ui.channels import is_public, may_post_in
from bot.discord_ui.client import Client
from bot.discord_ui.home.screens import public_home
from bot.discord_ui.kit import errors
from bot.discord_ui.kit.bot_sender import BotSender
from bot.discord_ui.kit.cooldown import Cooldown
from bot.discord_ui.kit.rate_limit import Urgency
from bot.league.servers import ServerSettings, note_welcome, server_settings
from bot.locales import language
from bot.storage.database import StorageError

log = logging.getLogger(__name__)

JUST_JOINED = timedelta(minutes=10)
"""discord.py can report a join for a server that has only come back, so the time is checked."""
BETWEEN_ANSWERS = timedelta(minutes=1)
_CHANNELS_TO_TRY = 3


class Greeter:
    """Each public method is a discord.py listener."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._answers = Cooldown(BETWEEN_ANSWERS)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        joined_at = guild.me and guild.me.joined_at
        if not joined_at or joined_at < utcnow() - JUST_JOINED:
            return
        try:
            # This is stored before the post, because a lost welcome is better than two.
            async with self._client.database.write() as session:
                if not await note_welcome(session, guild.id, joined_at):
                    return
                settings = await server_settings(session, guild.id)
        except StorageError as error:
            log.error("Could not welcome server %s: %s", guild.id, error)
            return
        for channel in _welcome_channels(guild, settings)[:_CHANNELS_TO_TRY]:
            try:
                await self._post(guild, settings, channel.id, f"hi{channel.id}")
            except errors.FAILURES as error:
                errors.report(error, f"welcome server {guild.id}")
                if not errors.may_pass(error):
                    continue  # Discord refused this channel, so nothing was posted
            return

    async def on_message(self, message: discord.Message) -> None:
        guild, channel = message.guild, message.channel
        if not (guild and _is_direct_mention(message, guild)):
            return
        if not isinstance(channel, discord.abc.GuildChannel | discord.Thread):
            return  # the channel is not in the cache, so its permissions are unknown
        if not (may_post_in(channel) and self._answers.try_to_start(channel.id)):
            return
        try:
            async with self._client.database.read() as session:
                settings = await server_settings(session, guild.id)
            await self._post(guild, settings, channel.id, f"hi{message.id}")
        except StorageError as error:
            log.error("Could not answer a mention (server %s): %s", guild.id, error)
        except errors.FAILURES as error:
            errors.report(error, f"answer a mention (server {guild.id})")

    async def _post(
        self, guild: discord.Guild, settings: ServerSettings, channel_id: int, nonce: str
    ) -> None:
        shown = public_home(language(settings.language or guild.preferred_locale.value))
        channel = self._client.get_partial_messageable(channel_id)
        await BotSender(channel, self._client.rate_limit, Urgency.PING).post(shown, nonce)


def _is_direct_mention(message: discord.Message, guild: discord.Guild) -> bool:
    if not (message.mentions or message.role_mentions) or message.author.bot or message.is_system():
        return False
    # The bot's own role has the bot's name, so people often pick it by mistake.
    if guild.self_role in message.role_mentions:
        return True
    if (bot := guild.me) not in message.mentions:
        return False
    # Discord also lists the bot as mentioned in a reply to one of its messages.
    replied_to = message.reference and message.reference.resolved
    return not (isinstance(replied_to, discord.Message) and replied_to.author == bot)


def _welcome_channels(guild: discord.Guild, settings: ServerSettings) -> list[discord.TextChannel]:
    """Best first. A server that has chosen channels for tables is welcomed only in one of those."""
    texts, system = guild.text_channels, guild.system_channel
    fitting = [channel for channel in texts if channel.id in settings.table_channel_ids] or [
        channel for channel in texts if channel == system or is_public(guild, channel.id)
    ]
    return sorted(filter(may_post_in, fitting), key=lambda channel: channel != system)
