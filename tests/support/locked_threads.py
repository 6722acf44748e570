"""What Discord does with a locked or archived thread, which SimCord does not model."""

import discord
from simcord.backend.errors import BackendError


def set_thread(backend, thread, **metadata):
    """Lock, unlock or archive a thread, as a moderator would."""
    backend.edit_channel(thread.id, {}, thread_metadata=metadata)


def is_locked(channel):
    return bool(channel.thread_metadata and channel.thread_metadata.locked)


def check_write(backend, method, path):
    """Raise Discord's error if a request posts or edits a message where the thread forbids it."""
    match method, path.strip("/").split("/"):
        case (("POST" | "PATCH"), ["channels", channel_id, "messages", *_]):
            channel = backend.channels.get(int(channel_id))
        case (("POST" | "PATCH"), ["webhooks", _, token, *_]):
            interaction = backend.interactions.get(backend.interaction_tokens.get(token))
            channel = interaction and backend.channels.get(interaction.channel_id)
        case _:
            return
    if not (channel and channel.thread_metadata):
        return
    if method == "PATCH" and channel.thread_metadata.archived:
        raise BackendError(400, 50083, "Thread is archived")
    granted = backend.compute_permissions(channel.guild_id, backend.bot_user.id, channel.id)
    if is_locked(channel) and not discord.Permissions(granted).manage_threads:
        raise BackendError(403, 160005, "Thread is locked")
    if channel.thread_metadata.archived and not is_locked(channel):
        set_thread(backend, channel, archived=False)
