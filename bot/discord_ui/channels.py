"""The channels that tables are in: who can see them, and making a table's thread."""

from collections.abc import Sequence
from typing import Literal

import discord

from bot.discord_ui.kit import errors, labels
from bot.discord_ui.kit.reply import Reply
from bot.league.history import Viewer
from bot.league.servers import ServerSettings
from bot.locales import N_, Language
from bot.tables.table import Venue
from bot.tables.terms import Clock, Terms

_CURES: dict[int | None, str] = {
    errors.NAME_BLOCKED_BY_AUTOMOD: N_(
        "⚠️ AutoMod blocks the name of a table's thread, even a plain one. "
        "A manager can exempt this channel or my role from the rule, in Server Settings → AutoMod."
    ),
    errors.TOO_MANY_ACTIVE_THREADS: N_(
        "⚠️ This server has as many active threads as Discord allows, so I can't open a table. "
        "Someone with Manage Threads can make room by closing some."
    ),
}


def is_public(guild: discord.Guild, channel_id: int) -> bool:
    channel = guild.get_channel(channel_id)
    return channel is not None and channel.permissions_for(guild.default_role).view_channel


def may_post_in(channel: discord.abc.GuildChannel | discord.Thread) -> bool:
    if isinstance(channel, discord.Thread):
        if channel.locked or channel.parent is None:
            return False
        may = channel.permissions_for(channel.guild.me)
        return may.view_channel and may.send_messages_in_threads
    may = channel.permissions_for(channel.guild.me)
    return may.view_channel and may.send_messages


def link(venue: Venue, message_id: int | None) -> str:
    """A link to a message in a table's channel, or to the channel if there is no message."""
    channel = f"https://discord.com/channels/{venue.guild_id}/{venue.channel_id}"
    return f"{channel}/{message_id}" if message_id else channel


def parent_id(channel: object) -> int | None:
    """The channel whose viewers can see this thread. None unless this is a public thread."""
    if isinstance(channel, discord.Thread) and not channel.is_private():
        return channel.parent_id
    return None


def auto_archive_minutes(terms: Terms) -> Literal[60, 4320]:
    """How long a table's thread must stay in the channel list with no new message.

    The longest wait is the lobby's: an hour, or two days on the slow clock.
    """
    return 4320 if terms.clock is Clock.SLOW else 60


async def create_thread(
    channel: discord.TextChannel, names: Sequence[str], terms: Terms
) -> discord.Thread:
    """Make a public thread under the first of the names that AutoMod lets through."""
    name, *others = names
    try:
        return await channel.create_thread(
            name=labels.fitted(name, labels.THREAD_NAME),
            type=discord.ChannelType.public_thread,
            auto_archive_duration=auto_archive_minutes(terms),
        )
    except discord.HTTPException as error:
        if error.code != errors.NAME_BLOCKED_BY_AUTOMOD or not others:
            raise
        errors.count(error)
    return await create_thread(channel, others, terms)


def why_no_thread(code: int | None, _: Language) -> str | None:
    """How to cure Discord's refusal to make a thread. None if the error code has no known cure."""
    return _(_CURES[code]) if code in _CURES else None


def venue(reply: Reply, server: ServerSettings) -> Venue:
    """The venue of a table opened by this interaction. The bot must be a member of the server."""
    interaction = reply.interaction
    assert interaction.channel_id
    assert interaction.guild
    parent = parent_id(interaction.channel)
    return Venue(
        reply.guild_id,
        interaction.channel_id,
        server.language or reply.language.code,
        server.time_zone.key,
        parent,
        is_public(interaction.guild, parent or interaction.channel_id),
    )


def viewer(interaction: discord.Interaction) -> Viewer | None:
    """What the user can see of a server. None for an administrator, who can see everything.

    Discord reports a channel that the bot cannot view as closed to everyone. Such a channel
    counts as hidden, unless the user shows that they can see it by acting in it or in its thread.
    """
    user, guild = interaction.user, interaction.client.get_guild(interaction.guild_id or 0)
    if interaction.permissions.administrator:
        return None
    visible = {interaction.channel_id or 0}
    if isinstance(interaction.channel, discord.Thread):
        visible.add(interaction.channel.parent_id)
    hidden: set[int] = set()
    if guild and isinstance(user, discord.Member):
        for channel in guild.channels:
            (visible if channel.permissions_for(user).view_channel else hidden).add(channel.id)
        for thread in guild.threads:
            # The bot is not told who is in a private thread. Its members can use /history there.
            if thread.parent_id in visible and (
                not thread.is_private() or thread.permissions_for(user).manage_threads
            ):
                visible.add(thread.id)
    return Viewer(user.id, visible, hidden - visible)
