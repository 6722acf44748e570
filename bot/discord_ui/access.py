"""Whether a table can open where it is asked for, and whether the user may sit at one."""

from collections.abc import Iterable

import discord
from sqlalchemy.ext.asyncio import AsyncSession

from bot.discord_ui.invite import without_bot_user
from bot.discord_ui.kit.reply import Problem, Reply
from bot.league import erasure
from bot.league.moderation import exclusion_of
from bot.league.servers import ServerSettings
from bot.locales import N_, Language

FOR_THREADS = ("create_public_threads", "send_messages_in_threads")
_PERMISSIONS = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "attach_files": N_("Attach Files"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "create_public_threads": N_("Create Public Threads"),
}


async def check_admitted(session: AsyncSession, reply: Reply) -> None:
    _ = reply.language
    if await exclusion_of(session, reply.guild_id, reply.user_id):
        raise Problem(_("A moderator has excluded you from this server's tables."))
    await check_not_being_deleted(session, reply)


async def check_not_being_deleted(session: AsyncSession, reply: Reply) -> None:
    _ = reply.language
    if await erasure.is_under_way(session, reply.user_id):
        raise Problem(_("Your data is still being deleted. Try again in a minute."))


def has_bot(reply: Reply) -> bool:
    """Whether this is a server that the bot is a member of, as a channel's table needs."""
    client: discord.Client = reply.interaction.client
    return reply.server_id is not None and client.get_guild(reply.server_id) is not None


def check_table_channel(reply: Reply, server: ServerSettings) -> None:
    _, guild, channel = reply.language, reply.interaction.guild, reply.interaction.channel
    assert guild
    # Deleting the only channel that was chosen must not leave a server with nowhere to play.
    allowed = [chosen for chosen in server.table_channel_ids if guild.get_channel(chosen)]
    here = (
        channel.parent_id if isinstance(channel, discord.Thread) else reply.interaction.channel_id
    )
    if allowed and here not in allowed:
        channels = " ".join(f"<#{chosen}>" for chosen in allowed)
        raise Problem(_("In this server, tables open only in {channels}", channels=channels))


def may_have_a_thread(reply: Reply) -> bool:
    """Whether the member could make a public thread here. The bot makes a thread only if so."""
    channel, may = reply.interaction.channel, reply.interaction.permissions
    is_text = channel is not None and channel.type is discord.ChannelType.text
    return is_text and may.create_public_threads and may.send_messages_in_threads


def check_threads(reply: Reply) -> None:
    _ = reply.language
    if missing := lacking(reply.interaction.app_permissions, FOR_THREADS, _):
        raise Problem(
            _(
                "I need {permissions} in this channel to open a thread. Please ask a moderator.",
                permissions=missing,
            )
        )


def check_not_behind(reply: Reply) -> None:
    """Call this only when a table is about to be made or dealt. Joining a lobby costs little."""
    _, client = reply.language, reply.interaction.client
    if client.backlog.is_behind:
        raise Problem(
            _(
                "I'm too busy to start another match just now. "
                "Matches that have begun carry on. Please try again in a few minutes."
            )
        )


async def check_access(reply: Reply) -> None:
    """Raise a `Problem` if the bot could not keep a table here.

    Discord delivers a command even from a channel that the bot cannot see or post in.
    """
    _, interaction, client = reply.language, reply.interaction, reply.interaction.client
    assert client.user
    if client.get_guild(reply.guild_id) is None:
        raise Problem(without_bot_user(client, _))
    if why := cannot_post(interaction, _):
        raise Problem(why)
    if await _is_outside_private_thread(interaction, client.user.id):
        raise Problem(
            _(
                "I'm not in this private thread yet. Mention me here (<@{bot_id}>), "
                "and then try again.",
                bot_id=client.user.id,
            )
        )


async def _is_outside_private_thread(interaction: discord.Interaction, bot_id: int) -> bool:
    thread = interaction.channel
    if not (isinstance(thread, discord.Thread) and thread.is_private()):
        return False
    if interaction.app_permissions.manage_threads:  # this permission opens private threads
        return False
    try:
        await thread.fetch_member(bot_id)
    except (discord.Forbidden, discord.NotFound):
        return True
    return False


def lacking(granted: discord.Permissions, needed: Iterable[str], _: Language) -> str:
    """The names of the `needed` permissions that the bot lacks, or "" if it has them all."""
    missing = (name for name in needed if not getattr(granted, name))
    return _(", ").join(f"**{_(_PERMISSIONS[name])}**" for name in missing)


def cannot_post(interaction: discord.Interaction, _: Language) -> str | None:
    """Why the bot cannot post in the interaction's channel, or None if it can."""
    channel = interaction.channel
    in_thread = isinstance(channel, discord.Thread)
    if isinstance(channel, discord.Thread) and channel.locked:
        return _("This thread is locked, so I can't keep a table in it.")
    needed = ("view_channel", "send_messages_in_threads" if in_thread else "send_messages")
    if not (missing := lacking(interaction.app_permissions, needed, _)):
        return None
    return _(
        "I need {permissions} in this channel to keep a table here. Please ask a moderator.",
        permissions=missing,
    )
