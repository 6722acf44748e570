"""What Discord's gateway reports that matters to a table."""

import discord

from bot.discord_ui.kit.screen import controls
from bot.discord_ui.table import routes
from bot.discord_ui.table.publisher.publisher import Publisher
from bot.tables.open_tables import OpenTables
from bot.tables.table import Status


class Gateway:
    """Each public method is a discord.py listener."""

    def __init__(self, client: discord.Client, tables: OpenTables, publisher: Publisher) -> None:
        self._client, self._tables, self._publisher = client, tables, publisher

    async def on_message(self, message: discord.Message) -> None:
        messages = self._publisher.in_channel(message.channel.id)
        if messages is None or message.flags.ephemeral:
            return
        buttons = (
            routes.MY_HAND(messages.id),
            routes.LEAVE(messages.id),
            routes.SIT_OUT(messages.id),
        )
        if message.author == self._client.user and controls(message).keys() & buttons:
            # This is the table's own board or ping, so it does not count as burying the board.
            messages.sender.discard_strays(message.id)
        else:
            messages.board.count_message(message.id)

    async def on_raw_message_delete(self, deleted: discord.RawMessageDeleteEvent) -> None:
        self._messages_gone(deleted.channel_id, {deleted.message_id})

    async def on_raw_bulk_message_delete(self, deleted: discord.RawBulkMessageDeleteEvent) -> None:
        self._messages_gone(deleted.channel_id, deleted.message_ids)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        for table in self._tables.in_guild(guild.id):
            if messages := self._publisher.in_channel(table.channel_id):
                messages.check_delivery()
            # The thread may have been locked or unlocked while the server was unavailable.
            if thread := guild.get_thread(table.channel_id):
                await self._thread_changed(thread.id, locked=thread.locked)

    async def on_raw_thread_update(self, update: discord.RawThreadUpdateEvent) -> None:
        metadata = update.data["thread_metadata"]
        locked = metadata.get("locked", False)
        # Ignore a thread that was only archived, because a redraw would unarchive it.
        if locked or not metadata["archived"]:
            await self._thread_changed(update.thread_id, locked=locked)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._tables.channel_gone(channel.id)

    async def on_raw_thread_delete(self, deleted: discord.RawThreadDeleteEvent) -> None:
        await self._tables.channel_gone(deleted.thread_id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        for table in self._tables.in_guild(guild.id):
            await self._tables.close_gone(table.id)

    async def _thread_changed(self, thread_id: int, *, locked: bool) -> None:
        if (table := self._tables.in_channel(thread_id)) is None:
            return
        # A table that was restored at start-up may still be asleep. Wake it only if it must pause,
        # or must show that it was paused while the thread was locked.
        has_to_stop = locked and table.status is not Status.PAUSED
        has_to_show_its_pause = not locked and table.is_cut_off
        if has_to_stop or has_to_show_its_pause:
            self._tables.wake(thread_id)
        if messages := self._publisher.in_channel(thread_id):
            await messages.thread_changed(locked=locked)

    def _messages_gone(self, channel_id: int, message_ids: set[int]) -> None:
        if table := self._tables.in_channel(channel_id):
            for message_id in message_ids:
                self._publisher.message_deleted(channel_id, table.id, message_id)
