"""The job that ends seasons, posts podiums, gives champions their role and deletes old servers.

Each run compares the database with the calendar and with the servers that the bot is in, and
does whatever is due. So it makes no difference what was missed while the bot was down.
"""

import asyncio
import logging
from datetime import datetime, timedelta
from typing import Any
from weakref import WeakValueDictionary

import discord
from discord.utils import utcnow

from bot.discord_ui.client import Client
from bot.discord_ui.kit.reply import server_id
from bot.discord_ui.league import champion_role
from bot.discord_ui.league.announcing import announce
from bot.jobs import AT_ONCE, Due, earliest
from bot.league import champions, removals
from bot.league.counting import Recounter
from bot.league.seasons import SeasonState, current_season, period, unannounced
from bot.league.servers import ServerSettings
from bot.storage.models.league import Season

log = logging.getLogger(__name__)

_CHECK_ROLE_EVERY = timedelta(hours=1)
"""How often to retry a champion role that cannot be given. The cause usually needs a manager."""
_IN_USE_FOR = timedelta(hours=1)
"""One interaction counts as use for this long, so that later interactions need no write."""


class LeagueScheduler:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._database = client.database
        self._in_use_until: dict[int, datetime] = {}
        self._announcing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._job = client.jobs.add("the league's upkeep", self._check)
        self._recounter = Recounter(
            self._database, client.jobs, client.settings.serves, self._job.wake
        )

    def wake(self) -> None:
        self._recounter.job.wake()
        self._job.wake()

    async def announce_now(self, guild_id: int, number: int) -> Season:
        """Try at once to post a season's podium, and return the season as it is afterwards."""
        if guild := self._client.get_guild(guild_id):
            await self._job.attempt(self._announce(guild, number), f"server {guild_id}")
        self.wake()
        async with self._database.read() as session:
            return await session.get_one(Season, (guild_id, number))

    async def notice(self, *_what: object) -> None:
        """A listener for any change in the servers that the bot is in."""
        self.wake()

    def note_use(self, interaction: discord.Interaction[Any]) -> None:
        """Note use in a server that added the app without its bot user, so its data is not deleted.

        Such a server sends commands, but is never in discord.py's cache. Use through a user's own
        install does not count, because the server has not chosen to keep the app.
        """
        guild_id, now = server_id(interaction), utcnow()
        if guild_id is None or self._client.get_guild(guild_id):
            return
        if self._in_use_until.get(guild_id, now) <= now:
            self._in_use_until[guild_id] = now + _IN_USE_FOR
            self.wake()

    async def _check(self) -> Due:
        if not self._client.is_ready():
            return None  # servers are still arriving, and `on_ready` will wake the job
        # Also run at the default season end: a match begins a server's first season without a wake.
        usual = ServerSettings()
        return earliest(
            period(usual.season_length, usual.time_zone, utcnow())[1],
            await self._job.attempt(self._follow_removals()),
            await self._job.attempt(self._follow_seasons()),
            await self._job.attempt(self._follow_champions()),
        )

    async def _follow_removals(self) -> Due:
        async with self._database.read() as session:
            known = await removals.known_servers(session)
        return await self._job.attempt_each(
            (f"server {guild_id}", self._follow_removal(guild_id, removed_at))
            for guild_id, removed_at in known.items()
            if self._client.settings.serves(guild_id)
        )

    async def _follow_removal(self, guild_id: int, stored: datetime | None) -> Due:
        # A server that is only unavailable in an outage stays in discord.py's cache.
        removed_at = None if self._client.get_guild(guild_id) else stored or utcnow()
        if removed_at:
            removed_at = max(removed_at, self._in_use_until.get(guild_id, removed_at))
        if removed_at != stored:
            async with self._database.write() as session:
                await removals.note_removal(session, guild_id, removed_at)
        if removed_at and removed_at + removals.GRACE <= utcnow():
            await removals.delete_server(self._database, guild_id)
            log.info("Deleted the data of a server that removed the bot (server %s)", guild_id)
            return None
        return removed_at + removals.GRACE if removed_at else None

    async def _follow_seasons(self) -> Due:
        async with self._database.read() as session:
            seasons = await unannounced(session)
        return await self._job.attempt_each(
            (f"server {season.guild_id}", self._follow_season(season))
            for season in seasons
            if self._client.settings.serves(season.guild_id)
        )

    async def _follow_season(self, season: Season) -> Due:
        guild = self._client.get_guild(season.guild_id)
        if guild is None or guild.unavailable:
            return None  # the server's return wakes the job
        if season.stage == SeasonState.ENDED:
            return await self._announce(guild, season.number)
        if season.ends_at and season.ends_at <= utcnow():
            await current_season(self._database, guild.id, utcnow())
            return AT_ONCE  # to post the podium, and to learn when the new season ends
        return season.ends_at

    async def _announce(self, guild: discord.Guild, number: int) -> Due:
        async with self._announcing.setdefault(guild.id, asyncio.Lock()):
            wait = await announce(self._database, guild, number)
        return utcnow() + wait if wait else None

    async def _follow_champions(self) -> Due:
        async with self._database.read() as session:
            guild_ids = await champions.servers_to_check(session)
        return await self._job.attempt_each(
            (f"server {guild.id}", self._settle_role(guild))
            for guild in map(self._client.get_guild, guild_ids)
            if guild and not guild.unavailable
        )

    async def _settle_role(self, guild: discord.Guild) -> Due:
        is_settled = await champion_role.settle(self._database, guild)
        return None if is_settled else utcnow() + _CHECK_ROLE_EVERY
