"""The listener of all tournaments, which keeps their live messages and opens their threads."""

from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial

import discord
from discord.utils import utcnow

from bot.background import Background
from bot.discord_ui import channels
from bot.discord_ui.access import FOR_THREADS, lacking
from bot.discord_ui.client import Client
from bot.discord_ui.kit import errors, http
from bot.discord_ui.kit.rate_limit import Urgency
from bot.discord_ui.kit.redraw_queue import RedrawQueue
from bot.discord_ui.kit.redrawer import Redrawer
from bot.discord_ui.kit.screen import Screen
from bot.discord_ui.tournaments import words
from bot.discord_ui.tournaments.live_message import RETRY_AFTER, LiveMessage
from bot.discord_ui.tournaments.screens import trouble
from bot.discord_ui.tournaments.screens.call import call, hold_calls, trouble_call
from bot.league.results import is_former
from bot.locales import language
from bot.tournaments.listener import ChannelGone, ThreadGone, TryLater
from bot.tournaments.tournament import Tournament

RETRY_SOON = 6
"""Seconds after a failure that may pass."""
CATCH_UP_WAIT = 10
"""Seconds until a table asks for its thread again, while the process is behind."""


@dataclass
class _Refusals:
    """What Discord has refused one tournament. After a restart, each is met once more."""

    is_name_blocked: bool = False
    told: set[tuple[int, str]] = field(default_factory=set)
    """The troubles for which the organiser has been mentioned, each with its stage."""


class TournamentPublisher:
    def __init__(self, client: Client) -> None:
        self._client, self._background = client, Background()
        self._queue = RedrawQueue(self._background, client.backlog)
        self._messages: dict[int, LiveMessage] = {}
        self._refusals: dict[int, _Refusals] = defaultdict(_Refusals)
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
        self._refusals.pop(tournament_id, None)
        self._message(tournament_id).have_tables_closed = True
        self.changed(tournament_id)

    def trouble_of(self, tournament_id: int) -> str | None:
        """What keeps the tournament's tables from opening, in the server's language."""
        message = self._messages.get(tournament_id)
        return message.trouble if message else None

    def messages_deleted(self, message_ids: set[int]) -> None:
        for message in self._messages.values():
            if message.id in message_ids:
                message.was_deleted()

    async def open_thread(self, tournament: Tournament, index: int) -> int:
        if self._client.backlog.is_behind:  # the stage gets back the time that a table waits
            raise TryLater(CATCH_UP_WAIT)
        channel, _ = self._channel(tournament), language(tournament.venue.language)
        if missing := lacking(channel.permissions_for(channel.guild.me), FOR_THREADS, _):
            await self._ask_for_help(tournament, trouble.lacks(missing, _))
            raise TryLater(RETRY_AFTER)
        name = words.thread_name(tournament, index, _)
        neutral = words.neutral_thread_name(tournament, index, _)
        after = tournament.open_tables[index].thread_id or tournament.id
        for thread in channel.threads:
            is_usable = thread.owner_id == channel.guild.me.id and not thread.locked
            if is_usable and thread.name in (name, neutral) and thread.id > after:
                return thread.id
        refusals = self._refusals[tournament.id]
        names = [neutral] if refusals.is_name_blocked else [name, neutral]
        async with self._request(tournament, channel.id, ChannelGone):
            thread = await channels.create_thread(channel, names, tournament.terms)
        refusals.is_name_blocked = thread.name == neutral
        return thread.id

    async def call_players(self, tournament: Tournament, index: int) -> None:
        table = tournament.open_tables[index]
        thread_id = table.thread_id
        assert thread_id
        whom = table.substitutes_to_call[-1] if table.were_players_called else "call"
        live = self._client.tables.find(table.id)
        is_dealt = live is not None and live.state is not None
        shown = call(tournament, index, language(tournament.venue.language), is_dealt=is_dealt)
        if not shown.pings and table.were_players_called:  # the substitute has left, too
            return
        async with self._request(tournament, thread_id, ThreadGone):
            thread = self._client.get_partial_messageable(thread_id)
            await thread.send(**shown.to_discord(), nonce=f"{thread_id}/{whom}")

    async def announce_hold(self, tournament: Tournament) -> None:
        """If Discord refuses for good, the live message still has the button."""
        try:
            for n, shown in enumerate(hold_calls(tournament, language(tournament.venue.language))):
                await self._post(tournament, shown, f"{tournament.id}/h{n}")
        except errors.FAILURES as error:
            errors.report(error, f"announce the hold of tournament {tournament.id}")
            if errors.may_pass(error):
                raise TryLater(_wait(error)) from None

    async def departed(self, guild_id: int, user_ids: Sequence[int]) -> set[int]:
        """Discord tells only bots with a privileged intent of a departure, so this asks."""
        return {user_id for user_id in user_ids if await self._has_left(guild_id, user_id)}

    def is_reachable(self, guild_id: int) -> bool:
        return not any(outage.is_down for outage in self._client.outages.affecting(guild_id))

    async def _has_left(self, guild_id: int, user_id: int) -> bool:
        """Only Discord's word counts: a user is taken to be a member if it does not answer."""
        client = self._client
        try:
            async with client.rate_limit.spending(Urgency.PING):
                with http.urgent():
                    # Just after a restart, the gateway has yet to send the server.
                    guild = client.get_guild(guild_id) or await client.fetch_guild(guild_id)
                    await guild.fetch_member(user_id)
        except errors.FAILURES as error:
            if errors.code_of(error) == errors.UNKNOWN_MEMBER:
                return True
            errors.report(error, f"look up a finalist (server {guild_id})")
        return False

    async def _post(self, tournament: Tournament, shown: Screen, nonce: str) -> None:
        channel = self._client.get_partial_messageable(tournament.venue.channel_id)
        async with self._client.rate_limit.spending(Urgency.PING):
            with http.urgent():
                await channel.send(**shown.to_discord(), nonce=nonce)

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
            if cure := channels.why_no_thread(errors.code_of(error), _):
                await self._ask_for_help(tournament, cure)
            elif _wait(error) > RETRY_SOON:
                self._tell_of(tournament, trouble.held_up(_))
            raise TryLater(_wait(error)) from None
        self._tell_of(tournament, None)

    async def _ask_for_help(self, tournament: Tournament, cure: str) -> None:
        """An edit of the live message notifies nobody, so the organiser is mentioned too."""
        self._tell_of(tournament, cure)
        told, this = self._refusals[tournament.id].told, (len(tournament.stages), cure)
        if this in told or is_former(tournament.organiser_id):
            return
        shown = trouble_call(tournament, cure, language(tournament.venue.language))
        try:
            await self._post(tournament, shown, f"{tournament.id}/t{len(told)}")
        except errors.FAILURES as error:
            errors.report(error, f"mention the organiser of tournament {tournament.id}")
            if errors.may_pass(error):
                return
        told.add(this)

    def _tell_of(self, tournament: Tournament, shown: str | None) -> None:
        self._message(tournament.id).trouble = shown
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
