"""The audience of every table, which gives each one a stage."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from datetime import datetime, timedelta

import discord

from bot import metrics
from bot.discord_ui.client import Client
from bot.discord_ui.emojis import Emojis
from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.table.publisher.budget import REQUESTS_A_SECOND, Budget
from bot.discord_ui.table.publisher.stage import Stage
from bot.discord_ui.table.publisher.studio import Studio
from bot.league.ledger import RatingChange
from bot.storage.models.tables import OpenTable
from bot.tables.club import Club
from bot.tables.dealer import Dealer
from bot.tables.refusals import NoTable
from bot.tables.table import Table

TIME_TO_TRY_AGAIN = timedelta(seconds=10)
"""How long after the gateway connects nobody can run out of time."""


class Publisher:
    def __init__(self, client: Client, emojis: Emojis, dealer: Dealer) -> None:
        settings = client.settings
        share = max(1, REQUESTS_A_SECOND * len(settings.shards) // settings.shard_count)
        budget = Budget(share, lambda: discord.utils.utcnow().timestamp())
        self.club = Club(client.database, dealer, self, lambda: discord.utils.utcnow())
        self._studio = Studio(client, self.club, client.database, emojis, budget)
        self._shard_count = settings.shard_count
        self._stages: dict[int, Stage] = {}
        """By channel."""
        self._connected_since: dict[int, datetime] = {}
        """By shard."""

    def stage(self, channel_id: int | None) -> Stage | None:
        return self._stages.get(channel_id or 0)

    @asynccontextmanager
    async def visit(self, reply: Reply, table_id: int) -> AsyncIterator[Stage]:
        """Answer an interaction with the table that it names, which only its channel can reach."""
        stage = self.stage(reply.interaction.channel_id)
        if stage is None or stage.table.id != table_id:
            raise NoTable
        async with stage.visited(reply):
            self.club.wake(table_id)
            yield stage

    async def close(self) -> None:
        await self._studio.background.close()

    def shard_up(self, shard_id: int) -> None:
        self._connected_since[shard_id] = discord.utils.utcnow()

    def shard_down(self, shard_id: int) -> None:
        self._connected_since.pop(shard_id, None)

    def can_click(self, guild_id: int) -> bool:
        since = self._connected_since.get((guild_id >> 22) % self._shard_count)
        return since is not None and discord.utils.utcnow() - since >= TIME_TO_TRY_AGAIN

    def show(self, table: Table, ratings: Mapping[int, RatingChange]) -> None:
        stage = self._stage_for(table)
        if table.closing:
            del self._stages[table.venue.channel_id]
            metrics.LIVE_TABLES.set(len(self._stages))
        stage.show(table, ratings)

    def recall(self, table: Table, row: OpenTable) -> None:
        self._stage_for(table).recall(row)

    def conclude(self, table: Table, row: OpenTable, ratings: Mapping[int, RatingChange]) -> None:
        stage = Stage(self._studio, table)
        stage.recall(row)
        stage.show(table, ratings)

    def _stage_for(self, table: Table) -> Stage:
        channel_id = table.venue.channel_id
        if channel_id not in self._stages:
            self._stages[channel_id] = Stage(self._studio, table)
            metrics.LIVE_TABLES.set(len(self._stages))
        return self._stages[channel_id]
