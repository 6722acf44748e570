"""A tournament's one public message, and the mention of its champion."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta

import discord
from sqlalchemy import update

from bot.discord_ui.client import Client
from bot.discord_ui.kit import errors
from bot.discord_ui.kit.rate_limit import Urgency
from bot.discord_ui.kit.redrawer import Redrawer
from bot.discord_ui.kit.screen import Screen, text_of
from bot.discord_ui.tournaments.screens import ending
from bot.discord_ui.tournaments.screens.progress import progress
from bot.discord_ui.tournaments.screens.sign_up import sign_up
from bot.league.results import is_former
from bot.league.themes import all_themes, with_id
from bot.locales import language
from bot.storage.database import StorageError
from bot.storage.models.tournaments import StoredTournament
from bot.tournaments import store
from bot.tournaments.tournament import Phase, Tournament

log = logging.getLogger(__name__)

RETRY_AFTER = 60
"""Seconds after a refusal. Too many of those get the whole bot banned."""
END_OWED_FOR = timedelta(days=1)
END = -1


def message_slot(tournament: Tournament) -> int:
    """A new slot takes a new message, as each stage's threads bury the last."""
    if tournament.ended_at:
        return END
    stages = tournament.stages
    return len(stages) - (tournament.phase is Phase.STAGE and stages[-1].ends_at is None)


class LiveMessage:
    def __init__(
        self, client: Client, tournament_id: int, redrawer: Redrawer, done: Callable[[], object]
    ) -> None:
        self.id: int | None = None
        self.trouble: str | None = None
        self.have_tables_closed = False
        self._client, self._tournament_id = client, tournament_id
        self._redrawer, self._done = redrawer, done
        self._slot: int | None = None
        self._shown: Screen | None = None
        self._deleted_at: datetime | None = None

    def refresh(self) -> None:
        self._redrawer.request(self._draw)

    def was_deleted(self) -> None:
        """Post it again, but run no race with a bot that deletes every message."""
        before, self._deleted_at, self._shown = self._deleted_at, discord.utils.utcnow(), None
        is_again = before and (self._deleted_at - before).total_seconds() < 2 * RETRY_AFTER
        self._redrawer.request_later(RETRY_AFTER if is_again else 0, self._draw)

    async def _draw(self) -> None:
        try:
            if not await self._draw_stored():
                self._done()
        except StorageError as error:
            log.warning("Could not draw tournament %s yet: %s", self._tournament_id, error)
            self._redrawer.request_later(RETRY_AFTER, self._draw)

    async def _draw_stored(self) -> bool:
        """Say whether there is more to come."""
        async with self._client.database.read() as session:
            row = await session.get(StoredTournament, self._tournament_id)
            tournament = await store.load(session, self._tournament_id)
        if row is None or tournament is None or row.is_announced:
            return False
        if self.id is None:
            self.id, self._slot = row.message_id, row.message_slot
        ended_at = tournament.ended_at
        if ended_at and not self.have_tables_closed:
            return True
        try:
            await self._show(tournament)
        except discord.HTTPException as error:
            if errors.may_pass(error):
                raise
            errors.report(error, f"draw tournament {tournament.id}")
            venue = tournament.venue
            if error.code == errors.UNKNOWN_CHANNEL:
                await self._client.tournaments.close_gone(venue.guild_id, venue.channel_id)
            elif not ended_at or discord.utils.utcnow() < ended_at + END_OWED_FOR:
                self._redrawer.request_later(RETRY_AFTER, self._draw)
                return True
        finally:
            if (self.id, self._slot) != (row.message_id, row.message_slot):
                await self._store(message_id=self.id, message_slot=self._slot)
        if ended_at:
            await self._store(is_announced=True)
        return not ended_at

    async def _show(self, tournament: Tournament) -> None:
        channel = self._client.get_partial_messageable(tournament.venue.channel_id)
        shown, slot = await self._screen(tournament), message_slot(tournament)
        if not (slot == self._slot and await self._edit(channel, shown)):
            await self._replace(channel, shown, slot)
        if tournament.podium and not is_former(tournament.entrants[tournament.podium[0]].user_id):
            crowning = ending.crowning(tournament, language(tournament.venue.language))
            async with self._client.rate_limit.spending(Urgency.PING):
                await channel.send(**crowning.to_discord(), nonce=f"{tournament.id}/won")

    async def _screen(self, tournament: Tournament) -> Screen:
        _, now = language(tournament.venue.language), discord.utils.utcnow()
        if tournament.ended_at:
            has_picture = tournament.podium and self._may_attach(tournament)
            picture = (
                await asyncio.to_thread(ending.picture_of, tournament) if has_picture else None
            )
            return ending.ending(tournament, picture, _)
        if tournament.stages:
            return progress(tournament, now, self.trouble, _)
        async with self._client.database.read() as session:
            themes = await all_themes(session, tournament.venue.guild_id)
        return sign_up(tournament, with_id(themes, tournament.theme_id), now, _)

    def _may_attach(self, tournament: Tournament) -> bool:
        channel = self._client.get_channel(tournament.venue.channel_id)
        if not isinstance(channel, discord.TextChannel):  # its server is not cached yet
            return True
        return channel.permissions_for(channel.guild.me).attach_files

    async def _edit(self, channel: discord.PartialMessageable, shown: Screen) -> bool:
        """False if it will take a new message."""
        if self.id is None or shown == self._shown:
            return self.id is not None
        self._shown = None
        try:
            async with self._client.rate_limit.spending(Urgency.PING):
                await channel.get_partial_message(self.id).edit(**shown.to_discord(editing=True))
        except errors.FAILURES as error:
            if errors.may_land_late(error):  # on top of a later edit, unless it has been deleted
                self._slot = None
            if errors.code_of(error) not in errors.NOT_EDITABLE:
                raise
            errors.count(error)
            return False
        self._shown = shown
        return True

    async def _replace(self, channel: discord.PartialMessageable, shown: Screen, slot: int) -> None:
        # With a nonce, a post that went unanswered or unstored is given again and not doubled.
        old, nonce = self.id, f"{self.id or self._tournament_id}/{slot}"
        async with self._client.rate_limit.spending(Urgency.PING):
            sent = await channel.send(**shown.to_discord(), nonce=nonce)
        is_as_sent = text_of(sent) == "\n".join(b for b in shown.blocks if isinstance(b, str))
        self.id, self._slot, self._shown = sent.id, slot, shown if is_as_sent else None
        if old:
            with suppress(*errors.FAILURES):
                async with self._client.rate_limit.spending(Urgency.TIDYING):
                    await channel.get_partial_message(old).delete()
        if not is_as_sent:
            self.refresh()

    async def _store(self, **values: object) -> None:
        async with self._client.database.write() as session:
            row = update(StoredTournament).filter_by(id=self._tournament_id)
            await session.execute(row.values(values))
