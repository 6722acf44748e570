"""The listener of all tournaments, which keeps their live messages and opens their threads."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from functools import partial

import discord
from discord.utils import utcnow

from bot.background import Background
from bot.discord_ui.access import FOR_THREADS, lacking
from bot.discord_ui.client import Client
from bot.discord_ui.kit import errors, http
from bot.discord_ui.kit.rate_limit import Urgency
from bot.discord_ui.kit.redraw_queue import RedrawQueue
from bot.discord_ui.kit.redrawer import Redrawer
from bot.discord_ui.tournaments import words
from bot.discord_ui.tournaments.live_message import RETRY_AFTER, LiveMessage
from bot.discord_ui.tournaments.screens.call import call
from bot.locales import language
from bot.tables.table import Clock
from bot.tournaments.listener import ChannelGone, ThreadGone, TryLater
from bot.tournaments.tournament import Tournament

RETRY_SOON = 6
"""Seconds after a failure that may pass."""


class TournamentPublisher:
    def __init__(self, client: Client) -> None:
        self._client, self._background = client, Background()
        self._queue = RedrawQueue(self._background)
        self._messages: dict[int, LiveMessage] = {}
        self._held_until: dict[int, datetime] = {}
        """By channel or thread."""

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[None]:
        try:
            yield
        finally:
            await self._background.close()

    def changed(self, tournament_id: int) -> None:
        self._message(tournament_id).refresh()

    def ended(self, tournament_id: int) -> None:
        self._message(tournament_id).have_tables_closed = True
        self.changed(tournament_id)

    def messages_deleted(self, message_ids: set[int]) -> None:
        for message in self._messages.values():
            if message.id in message_ids:
                message.was_deleted()

    async def open_thread(self, tournament: Tournament, index: int) -> int:
        channel, _ = self._channel(tournament), language(tournament.venue.language)
        if missing := lacking(channel.permissions_for(channel.guild.me), FOR_THREADS, _):
            trouble = _("⚠️ I need {permissions} here to open the tables.", permissions=missing)
            self._tell_of(tournament, trouble)
            raise TryLater(RETRY_AFTER)
        name = words.thread_name(tournament, index, _)
        after = tournament.open_tables[index].thread_id or tournament.id
        for thread in channel.threads:
            if (thread.name, thread.owner_id) == (name, channel.guild.me.id) and thread.id > after:
                return thread.id
        async with self._request(tournament, channel.id, ChannelGone):
            thread = await channel.create_thread(
                name=name,
                type=discord.ChannelType.public_thread,
                auto_archive_duration=4320 if tournament.terms.clock is Clock.SLOW else 60,
            )
        return thread.id

    async def call_players(self, tournament: Tournament, index: int) -> None:
        thread_id = tournament.open_tables[index].thread_id
        assert thread_id
        shown = call(tournament, index, language(tournament.venue.language))
        async with self._request(tournament, thread_id, ThreadGone):
            thread = self._client.get_partial_messageable(thread_id)
            await thread.send(**shown.to_discord(), nonce=f"{thread_id}/call")

    @asynccontextmanager
    async def _request(
        self, tournament: Tournament, channel_id: int, gone: type[Exception]
    ) -> AsyncIterator[None]:
        """After a failure, the channel is left alone for a while, however often this is asked."""
        _, now = language(tournament.venue.language), utcnow()
        self._held_until = {key: until for key, until in self._held_until.items() if until > now}
        if until := self._held_until.get(channel_id):
            raise TryLater((until - now).total_seconds())
        try:
            async with self._client.rate_limit.spending(Urgency.PING):
                with http.urgent():
                    yield
        except errors.FAILURES as error:
            if errors.code_of(error) == errors.UNKNOWN_CHANNEL:
                raise gone from None
            errors.report(error, f"open a table of tournament {tournament.id}")
            self._held_until[channel_id] = utcnow() + timedelta(seconds=_wait(error))
            if _wait(error) > RETRY_SOON:
                self._tell_of(tournament, _("⚠️ Discord is holding up a table. I'll keep trying."))
            raise TryLater(_wait(error)) from None
        self._tell_of(tournament, None)

    def _tell_of(self, tournament: Tournament, trouble: str | None) -> None:
        self._message(tournament.id).trouble = trouble
        self.changed(tournament.id)

    def _channel(self, tournament: Tournament) -> discord.TextChannel:
        guild = self._client.get_guild(tournament.venue.guild_id)
        if guild is None or guild.unavailable:  # its arrival wakes the tournament sooner
            raise TryLater(RETRY_AFTER)
        channel = guild.get_channel(tournament.venue.channel_id)
        if not isinstance(channel, discord.TextChannel):
            raise ChannelGone
        return channel

    def _message(self, tournament_id: int) -> LiveMessage:
        if tournament_id not in self._messages:
            redrawer = Redrawer(self._background, self._queue, f"draw tournament {tournament_id}")
            done = partial(self._messages.pop, tournament_id, None)
            self._messages[tournament_id] = LiveMessage(self._client, tournament_id, redrawer, done)
        return self._messages[tournament_id]


def _wait(error: BaseException) -> float:
    """Discord's limit on new threads is reported to last for minutes."""
    if isinstance(error, discord.RateLimited):
        return error.retry_after
    return RETRY_SOON if errors.may_pass(error) else RETRY_AFTER
