"""The listener of all tournaments, which keeps their live messages and opens their threads."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from functools import partial

import discord
from discord.utils import utcnow

from bot.background import Background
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
        self._no_threads_until: dict[int, datetime] = {}
        """By tournament. What stopped one thread would stop its other tables' too."""

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[None]:
        try:
            yield
        finally:
            await self._background.close()

    def changed(self, tournament_id: int) -> None:
        self._message(tournament_id).refresh()

    def ended(self, tournament_id: int) -> None:
        self._no_threads_until.pop(tournament_id, None)
        self._message(tournament_id).have_tables_closed = True
        self.changed(tournament_id)

    def messages_deleted(self, message_ids: set[int]) -> None:
        for message in self._messages.values():
            if message.id in message_ids:
                message.check()

    async def open_thread(self, tournament: Tournament, index: int) -> int:
        channel, message = self._channel(tournament), self._message(tournament.id)
        name = words.thread_name(tournament, index, language(tournament.venue.language))
        after = tournament.open_tables[index].thread_id or tournament.id
        for thread in channel.threads:
            if (thread.name, thread.owner_id) == (name, channel.guild.me.id) and thread.id > after:
                return thread.id
        if (until := self._no_threads_until.get(tournament.id)) and until > utcnow():
            raise TryLater((until - utcnow()).total_seconds())
        try:
            async with self._client.rate_limit.spending(Urgency.PING):
                with http.urgent():
                    thread = await channel.create_thread(
                        name=name,
                        type=discord.ChannelType.public_thread,
                        auto_archive_duration=4320 if tournament.terms.clock is Clock.SLOW else 60,
                    )
        except errors.FAILURES as error:
            if errors.code_of(error) == errors.UNKNOWN_CHANNEL:
                raise ChannelGone from None
            errors.report(error, f"open a thread for tournament {tournament.id}")
            self._no_threads_until[tournament.id] = utcnow() + timedelta(seconds=_wait(error))
            message.may_open_threads = errors.may_pass(error)
            message.refresh()
            raise TryLater(_wait(error)) from None
        message.may_open_threads = True
        return thread.id

    async def call_players(self, tournament: Tournament, index: int) -> None:
        thread_id = tournament.open_tables[index].thread_id
        assert thread_id
        shown = call(tournament, index, language(tournament.venue.language))
        try:
            async with self._client.rate_limit.spending(Urgency.PING):
                with http.urgent():
                    thread = self._client.get_partial_messageable(thread_id)
                    await thread.send(**shown.to_discord(), nonce=f"{thread_id}/call")
        except errors.FAILURES as error:
            if errors.code_of(error) == errors.UNKNOWN_CHANNEL:
                raise ThreadGone from None
            errors.report(error, f"call the players of a table in tournament {tournament.id}")
            raise TryLater(_wait(error)) from None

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
