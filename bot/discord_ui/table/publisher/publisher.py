"""The listener that hears of every table's changes, and keeps a `TableMessages` for each table."""

from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager

from bot.discord_ui import channels
from bot.discord_ui.client import Client
from bot.discord_ui.emojis import Emojis
from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.table.publisher.services import PublisherServices, TableControls
from bot.discord_ui.table.publisher.table_messages import TableMessages
from bot.league.ledger import RatingChange
from bot.rules.contract import Refusal
from bot.tables.refusals import HasMoved, NoTable
from bot.tables.view import Views


class Publisher:
    def __init__(self, client: Client, emojis: Emojis, tables: TableControls) -> None:
        self._services = PublisherServices(client, emojis, tables)
        self._by_channel: dict[int, TableMessages] = {}

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[None]:
        await self._services.store.load(self._services.client.settings.serves)
        try:
            yield
        finally:
            await self._services.background.close()

    def in_channel(self, channel_id: int) -> TableMessages | None:
        """The messages of a channel's table. A restored table has none until it wakes."""
        return self._by_channel.get(channel_id)

    @asynccontextmanager
    async def handling(self, reply: Reply, table_id: int) -> AsyncIterator[TableMessages]:
        """Handle an interaction for a table. An interaction from any other channel is refused."""
        if reply.server_id is None:
            raise NoTable  # a server that removed the bot while it was down may still have a table
        channel_id = reply.interaction.channel_id or 0
        self._services.tables.wake(channel_id)
        messages = self.in_channel(channel_id)
        if messages is None or messages.id != table_id:
            raise self._why_absent(reply, table_id)
        async with messages.handling(reply):
            yield messages

    def _why_absent(self, reply: Reply, table_id: int) -> Refusal:
        """The refusal for a table that is not here: it has closed, or moved to another thread."""
        table = self._services.client.tables.find(table_id)
        parent_id = channels.parent_id(reply.interaction.channel)
        if table and table.policy.can_change_thread and table.channel.parent_id == parent_id:
            return HasMoved(table.channel_id)
        return NoTable()

    @contextmanager
    def holding_back(self, table_id: int) -> Iterator[None]:
        """A table that opens within this block is not drawn until `post_first` has posted it."""
        self._services.unposted.add(table_id)
        try:
            yield
        finally:
            self._services.unposted.remove(table_id)

    def message_deleted(self, channel_id: int, table_id: int, message_id: int) -> None:
        posted = self._services.store.restored.get(table_id)
        if posted and posted.board_id == message_id:
            self._services.tables.wake(channel_id)
        if messages := self.in_channel(channel_id):
            messages.message_deleted(message_id)

    def changed(self, views: Views, ratings: Mapping[int, RatingChange]) -> None:
        view, channel_id = views.public, views.public.channel_id
        messages = self.in_channel(channel_id)
        if messages is None or messages.id != view.id:
            messages = TableMessages(self._services, views)
        elif view.closing:
            del self._by_channel[channel_id]
        if not view.closing:
            self._by_channel[channel_id] = messages
        messages.follow(views, ratings)

    def moved_from(self, channel_id: int) -> None:
        if messages := self._by_channel.pop(channel_id, None):
            messages.abandon()

    async def had_their_time(self, channel_id: int) -> bool:
        return await self._by_channel[channel_id].had_their_time()

    async def is_usable(self, channel_id: int) -> bool:
        return await self._by_channel[channel_id].sender.lock.read()
