"""The Discord client, and the places where features attach to it."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from typing import Any

import discord
from discord.app_commands import Group
from discord.ext import commands

from bot import metrics
from bot.discord_ui.kit.backlog import Backlog
from bot.discord_ui.kit.http import RequestPolicy
from bot.discord_ui.kit.rate_limit import REQUESTS_A_SECOND, GlobalRateLimit
from bot.discord_ui.kit.reply import finish_answering
from bot.discord_ui.kit.router import Router
from bot.discord_ui.kit.tree import Translator, Tree
from bot.discord_ui.outages import Outages
from bot.discord_ui.sync import commands_synced
from bot.jobs import JobRunner
from bot.settings import Settings
from bot.storage.database import Database
from bot.tables.open_tables import OpenTables
from bot.tournaments.open_tournaments import OpenTournaments

Service = Callable[[], AbstractAsyncContextManager[object]]

# The bot uses no voice, so discord.py need not warn that the voice libraries are missing.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class Client(commands.AutoShardedBot):
    def __init__(
        self,
        settings: Settings,
        database: Database,
        tables: OpenTables,
        tournaments: OpenTournaments,
    ) -> None:
        requests = RequestPolicy()
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            # Message events only tell when a table's board was deleted, duplicated or buried by
            # chat.
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            shard_count=settings.shard_count,
            shard_ids=list(settings.shards),
            http_trace=requests,
        )
        self.settings = settings
        self.database = database
        self.tables = tables
        self.tournaments = tournaments
        self.jobs = JobRunner(lambda: discord.utils.utcnow())
        self.backlog = Backlog(lambda: requests.under_way)
        self.router = Router(self.backlog)
        self.outages = Outages(self, requests.downtime, self.backlog.downtime)
        metrics.REDRAW_WAIT.set_function(lambda: self.backlog.seconds_waited)
        share = REQUESTS_A_SECOND * len(settings.shards) // settings.shard_count
        self.rate_limit = GlobalRateLimit(max(1, share), lambda: discord.utils.utcnow().timestamp())
        self.game_groups: dict[str, Group] = {}
        self._services: list[Service] = [database.opened]
        self._running = AsyncExitStack()
        self.add_listener(self.router.on_interaction)

    def add_handlers(self, *handlers: commands.Cog, under: Group | None = None) -> None:
        """Register the handlers' routes, and add their `@command`s to `under` or the top level."""
        for each in handlers:
            self.router.add(each)
            for command in each.get_app_commands():
                (under or self.tree).add_command(command)

    def add_listeners(self, owner: object) -> None:
        """Register each `on_<event>` method of `owner` as a listener for that gateway event."""
        for name in dir(owner):
            if name.startswith("on_"):
                self.add_listener(getattr(owner, name))

    def add_group(
        self, name: str, description: str, under: Group | None = None, **options: Any
    ) -> Group:
        group = Group(name=name, description=description, **options)
        (under or self.tree).add_command(group)
        return group

    def while_running(self, service: Service) -> None:
        """Enter a context once the database is open, and leave it when the client closes."""
        self._services.append(service)

    async def setup_hook(self) -> None:
        await self.tree.set_translator(Translator())
        # Jobs start last and stop first, so that a job can use any service.
        for service in (*self._services, self.jobs.running):
            await self._running.enter_async_context(service())
        if self.settings.serves(0):
            await self._running.enter_async_context(commands_synced(self.tree))

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no text commands to look for."""

    async def close(self) -> None:
        """Take no more interactions, answer those that have arrived, and then stop the services."""
        if self.database.shard_lock:
            self.database.shard_lock.stop_waiting()
        try:
            await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
            await finish_answering()
            await self._running.aclose()
        finally:
            await super().close()
