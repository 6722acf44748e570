"""When players cannot play: Discord's API, their shard or their server is down, or the process
is behind. Tables and tournaments both ask here, so that they wait for the same reasons.
"""

from collections import defaultdict

import discord
from discord.ext import commands

from bot.discord_ui.kit.downtime import Downtime


class Outages:
    def __init__(self, client: commands.AutoShardedBot, api: Downtime, behind: Downtime) -> None:
        self._client = client
        self._api, self._behind = api, behind
        self._shards: dict[int, Downtime] = defaultdict(lambda: Downtime(down=True))
        self._guilds: dict[int, Downtime] = defaultdict(Downtime)
        client.add_listener(self._shard_up, "on_shard_connect")
        client.add_listener(self._shard_up, "on_shard_resumed")
        client.add_listener(self._shard_down, "on_shard_disconnect")
        client.add_listener(self._shard_ready, "on_shard_ready")
        client.add_listener(self._guild_changed, "on_guild_join")
        client.add_listener(self._guild_changed, "on_guild_available")
        client.add_listener(self._guild_changed, "on_guild_unavailable")

    def affecting(self, guild_id: int) -> tuple[Downtime, ...]:
        shard_id = (guild_id >> 22) % (self._client.shard_count or 1)
        return self._api, self._shards[shard_id], self._guilds[guild_id], self._behind

    def is_down(self, guild_id: int) -> bool:
        # An overloaded process keeps catching up for a moment, which does not end the outage.
        return self._behind.is_recent or any(one.is_down for one in self.affecting(guild_id))

    async def _shard_up(self, shard_id: int) -> None:
        self._shards[shard_id].set(down=False)

    async def _shard_down(self, shard_id: int) -> None:
        self._shards[shard_id].set(down=True)

    async def _shard_ready(self, shard_id: int) -> None:
        """Discord sends no event for a server that is already down when the shard connects."""
        for guild in self._client.guilds:
            if guild.shard_id == shard_id:
                await self._guild_changed(guild)

    async def _guild_changed(self, guild: discord.Guild) -> None:
        if guild.unavailable or guild.id in self._guilds:
            self._guilds[guild.id].set(down=guild.unavailable)
