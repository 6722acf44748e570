"""What the messages of all tables share."""

from datetime import datetime
from typing import Protocol

import discord

from bot.background import Background
from bot.discord_ui.client import Client
from bot.discord_ui.emojis import Emojis
from bot.discord_ui.games.render_context import RenderContext
from bot.discord_ui.kit.redrawer import Redrawer, RedrawQueue
from bot.discord_ui.table.publisher.message_store import MessageStore
from bot.discord_ui.table.screens.players import context_for
from bot.locales import Language
from bot.tables.view import TableView


class TableControls(Protocol):
    """What the publisher may ask of `OpenTables`. No method reveals a table's secret state."""

    def wake(self, channel_id: int) -> None: ...
    async def restart_clock(self, table_id: int, deadline: datetime) -> None: ...
    async def channel_gone(self, channel_id: int) -> None: ...
    async def channel_locked(self, channel_id: int) -> None: ...
    async def close_broken(self, table_id: int, bug: Exception) -> None: ...
    async def release(self, table_id: int) -> None: ...


class PublisherServices:
    def __init__(self, client: Client, emojis: Emojis, tables: TableControls) -> None:
        self.client, self.tables, self.background = client, tables, Background()
        self.store = MessageStore(client.database, self.background)
        self.unposted: set[int] = set()
        self._emojis, self._queue = emojis, RedrawQueue(self.background, client.backlog)

    def redrawer(self, doing: str, view: TableView) -> Redrawer:
        where = f"table {view.id} (server {view.guild_id})"
        return Redrawer(self.background, self._queue, f"{doing} at {where}")

    def context(self, view: TableView, _: Language) -> RenderContext:
        return context_for(view, _, self._emojis, discord.utils.utcnow())
