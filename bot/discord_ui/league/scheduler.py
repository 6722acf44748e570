"""The league's work that nobody asks for: seasons, podiums, roles, recounts and old servers.

Each check compares the database with the calendar and with the servers that the bot is in, and
does whatever is due. So it makes no difference what was missed while the bot was down.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from typing import Any
from weakref import WeakValueDictionary

import discord
from discord.utils import utcnow

from bot.background import Background, Timer, traced
from bot.discord_ui.client import Client
from bot.discord_ui.league import champion_role
from bot.discord_ui.league.announcing import announce
from bot.league import champions, removals
from bot.league.periods import period
from bot.league.recounter import Recounter
from bot.league.seasons import Stage, current_season, unannounced
from bot.league.servers import ServerSettings
from bot.storage.database import StorageError
from bot.storage.models.league import Season

log = logging.getLogger(__name__)

_LONGEST_REST = timedelta(days=1)
"""Timers drift from the calendar, and stand still while a machine sleeps."""
_RETRY = timedelta(minutes=5)
_ROLE_RETRY = timedelta(hours=1)
_IN_USE_FOR = timedelta(hours=1)
"""One interaction counts as use for this long, which spares the next ones a write."""


class LeagueScheduler:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._database = client.database
        self._background = Background()
        self._timer = Timer(self._background)
        self._one_check = asyncio.Lock()
        self._is_awaited = False
        self._next_check = utcnow()
        self._in_use_until: dict[int, datetime] = {}
        self._announcing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._recounter = Recounter(
            self._database, self._background, client.settings.serves, self._check_soon
        )

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._recounter.wake()  # an upgrade's recount need not wait for the gateway
        try:
            yield
        finally:
            await self._background.close()
            self._timer.cancel()
            self._recounter.stop()

    def wake(self) -> None:
        self._recounter.wake()
        self._check_soon()

    async def announce_now(self, guild_id: int, number: int) -> Season:
        """Try at once to post a season's podium, and give the season as it then is."""
        if guild := self._client.get_guild(guild_id):
            await self._attempt(self._announce(guild, number))
        self.wake()
        async with self._database.read() as session:
            return await session.get_one(Season, (guild_id, number))

    def _check_soon(self) -> None:
        """Until every shard is ready, a server that is not cached may yet be there."""
        if self._client.is_ready() and not self._is_awaited:
            self._is_awaited = True
            self._background.start(self._check)

    async def notice(self, *_what: object) -> None:
        """A listener for any change in the servers that the bot is in."""
        self.wake()

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        """A server that added the app without its bot user is never cached, yet sends commands."""
        guild_id, now = interaction.guild_id, utcnow()
        if guild_id is None or self._client.get_guild(guild_id):
            return
        if self._in_use_until.get(guild_id, now) <= now:
            self._in_use_until[guild_id] = now + _IN_USE_FOR
            self.wake()

    async def _check(self) -> None:
        async with self._one_check:
            self._is_awaited = False
            self._next_check = utcnow() + _LONGEST_REST
            # A server's first season is begun by a match, of which nobody tells the scheduler.
            usual = ServerSettings()
            self._check_by(period(usual.season_length, usual.time_zone, utcnow())[1])
            await self._attempt(self._follow_removals())
            await self._attempt(self._follow_seasons())
            await self._attempt(self._follow_champions())
            self._timer.set((self._next_check - utcnow()).total_seconds(), self.notice)

    async def _follow_removals(self) -> None:
        async with self._database.read() as session:
            known = await removals.known_servers(session)
        for guild_id, removed_at in known.items():
            if self._client.settings.serves(guild_id):
                await self._attempt(self._follow_removal(guild_id, removed_at))

    async def _follow_removal(self, guild_id: int, stored: datetime | None) -> None:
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
        elif removed_at:
            self._check_by(removed_at + removals.GRACE)

    async def _follow_seasons(self) -> None:
        async with self._database.read() as session:
            seasons = await unannounced(session)
        for season in seasons:
            if self._client.settings.serves(season.guild_id):
                await self._attempt(self._follow_season(season))

    async def _follow_season(self, season: Season) -> None:
        guild = self._client.get_guild(season.guild_id)
        if guild is None or guild.unavailable:
            return  # its return brings another check
        if season.stage == Stage.ENDED:
            await self._announce(guild, season.number)
        elif season.ends_at and season.ends_at <= utcnow():
            await current_season(self._database, guild.id, utcnow())
            self._check_by(utcnow())  # for its podium, and for the end of the new one
        else:
            self._check_by(season.ends_at)

    async def _announce(self, guild: discord.Guild, number: int) -> None:
        async with self._announcing.setdefault(guild.id, asyncio.Lock()):
            if wait := await announce(self._database, guild, number):
                self._check_by(utcnow() + wait)

    async def _follow_champions(self) -> None:
        async with self._database.read() as session:
            guild_ids = await champions.servers_to_check(session)
        for guild in map(self._client.get_guild, guild_ids):
            if guild and not guild.unavailable:
                await self._attempt(self._settle_role(guild))

    async def _settle_role(self, guild: discord.Guild) -> None:
        if not await champion_role.settle(self._database, guild):
            self._check_by(utcnow() + _ROLE_RETRY)

    async def _attempt(self, chore: Awaitable[None]) -> None:
        """One server's trouble must not hold up the others, nor stop the timer."""
        try:
            await chore
        except StorageError as error:
            log.warning("The league's upkeep could not reach the database: %s", error)
            self._check_by(utcnow() + _RETRY)
        except Exception as bug:
            log.error("The league's upkeep failed: %s", traced(bug))
            self._check_by(utcnow() + _RETRY)

    def _check_by(self, moment: datetime | None) -> None:
        if moment:
            self._next_check = min(self._next_check, moment)
