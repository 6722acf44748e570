"""The listener of all tournaments, which keeps their live messages and opens their threads."""

from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial

import discord
from discord.utils import utcnow

from bot import backoff
from bot.background import Background
from bot.discord_ui import channels, members
from bot.discord_ui.access import FOR_THREADS, lacking
from bot.discord_ui.client import Client
from bot.discord_ui.kit import errors, http
from bot.discord_ui.kit.rate_limit import Urgency
from bot.discord_ui.kit.redrawer import Redrawer, RedrawQueue
from bot.discord_ui.kit.screen import Screen
from bot.discord_ui.tournaments import words
from bot.discord_ui.tournaments.message import TournamentMessage, sender_for
from bot.discord_ui.tournaments.screens.call import (
    call,
    held_up,
    hold_calls,
    lacks_permissions,
    trouble_call,
)
from bot.league.results import is_former
from bot.locales import language
from bot.tournaments.listener import ChannelGone, ThreadGone, TryLater
from bot.tournaments.tournament import Tournament

CATCH_UP_WAIT = 10
"""Seconds until a table asks for its thread again, while the process is behind."""


@dataclass
class _Refusals:
    """What Discord has refused one tournament. A restart forgets it, at the cost of a retry."""

    is_name_blocked: bool = False
    reported: set[tuple[int, str]] = field(default_factory=set)
    """The troubles for which the organiser has been mentioned, each with its stage."""
    backoffs: dict[int, backoff.Backoff] = field(
        default_factory=lambda: defaultdict(backoff.Backoff)
    )
    """By the id of the channel or thread in which requests have been failing."""


class TournamentPublisher:
    def __init__(self, client: Client) -> None:
        self._client, self._background = client, Background()
        self._queue = RedrawQueue(self._background, client.backlog)
        self._messages: dict[int, TournamentMessage] = {}
        self._refusals: dict[int, _Refusals] = defaultdict(_Refusals)
        self._held_until: dict[int, datetime] = {}
        """When each channel or thread in which a request failed may be tried again."""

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
            for message_id in message_ids:
                message.message_deleted(message_id)

    async def open_thread(self, tournament: Tournament, index: int) -> int:
        if self._client.backlog.is_behind:  # the stage gets back the time that a table waits
            raise TryLater(CATCH_UP_WAIT)
        channel, _ = self._channel(tournament), language(tournament.venue.language)
        if missing := lacking(channel.permissions_for(channel.guild.me), FOR_THREADS, _):
            await self._ask_for_help(tournament, lacks_permissions(missing, _))
            raise TryLater(backoff.LONGEST)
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
        if not shown.pings and table.were_players_called:  # the substitute has withdrawn meanwhile
            return
        async with self._request(tournament, thread_id, ThreadGone):
            thread = self._client.get_partial_messageable(thread_id)
            await thread.send(**shown.to_discord(), nonce=f"{thread_id}/{whom}")

    async def announce_hold(self, tournament: Tournament) -> None:
        """A lasting refusal is ignored, because the live message also has the Carry on button."""
        try:
            for n, shown in enumerate(hold_calls(tournament, language(tournament.venue.language))):
                await self._post(tournament, shown, f"{tournament.id}/h{n}")
        except errors.FAILURES as error:
            errors.report(error, f"announce the hold of tournament {tournament.id}")
            if errors.may_pass(error):
                wait = self._wait_after(error, tournament, tournament.venue.channel_id)
                raise TryLater(wait) from None

    async def departed(self, guild_id: int, user_ids: Sequence[int]) -> set[int]:
        return set(await members.departed(self._client, guild_id, user_ids))

    def is_reachable(self, guild_id: int) -> bool:
        return not self._client.outages.is_down(guild_id)

    async def _post(self, tournament: Tournament, shown: Screen, nonce: str) -> None:
        with http.urgent():
            await sender_for(self._client, tournament.venue.channel_id).post(shown, nonce)

    @asynccontextmanager
    async def _request(
        self, tournament: Tournament, channel_id: int, gone: type[Exception]
    ) -> AsyncIterator[None]:
        """Goes around a request. After a failure, raises `TryLater` until the back-off ends."""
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
            wait = self._wait_after(error, tournament, channel_id)
            self._held_until[channel_id] = utcnow() + timedelta(seconds=wait)
            is_long_limit = isinstance(error, discord.RateLimited) and wait > backoff.FIRST
            if cure := channels.why_no_thread(errors.code_of(error), _):
                await self._ask_for_help(tournament, cure)
            elif is_long_limit or not errors.may_pass(error):
                self._show_trouble(tournament, held_up(_))
            raise TryLater(wait) from None
        self._refusals[tournament.id].backoffs.pop(channel_id, None)
        self._show_trouble(tournament, None)

    def _wait_after(self, error: BaseException, tournament: Tournament, channel_id: int) -> float:
        if isinstance(error, discord.RateLimited):
            return error.retry_after  # the limit on new threads is reported to last for minutes
        if errors.may_pass(error):
            return self._refusals[tournament.id].backoffs[channel_id].failed()
        return backoff.LONGEST  # too many refused requests get the whole bot banned

    async def _ask_for_help(self, tournament: Tournament, cure: str) -> None:
        """An edit of the live message notifies nobody, so the organiser is mentioned too."""
        self._show_trouble(tournament, cure)
        reported, this = self._refusals[tournament.id].reported, (len(tournament.stages), cure)
        if this in reported or is_former(tournament.organiser_id):
            return
        shown = trouble_call(tournament, cure, language(tournament.venue.language))
        try:
            await self._post(tournament, shown, f"{tournament.id}/t{len(reported)}")
        except errors.FAILURES as error:
            errors.report(error, f"mention the organiser of tournament {tournament.id}")
            if errors.may_pass(error):
                return
        reported.add(this)

    def _show_trouble(self, tournament: Tournament, shown: str | None) -> None:
        self._message(tournament.id).trouble = shown
        self.changed(tournament.id)

    def _channel(self, tournament: Tournament) -> discord.TextChannel:
        guild = self._client.get_guild(tournament.venue.guild_id)
        if guild is None or guild.unavailable:  # the server's arrival wakes the tournament sooner
            raise TryLater(backoff.LONGEST)
        channel = guild.get_channel(tournament.venue.channel_id)
        if not isinstance(channel, discord.TextChannel):
            raise ChannelGone
        return channel

    def _message(self, tournament_id: int) -> TournamentMessage:
        if tournament_id not in self._messages:
            redrawer = Redrawer(self._background, self._queue, f"draw tournament {tournament_id}")
            done = partial(self._messages.pop, tournament_id, None)
            self._messages[tournament_id] = TournamentMessage(
                self._client, tournament_id, redrawer, done
            )
        return self._messages[tournament_id]
