"""A tournament's one public message, and the mention of its champion."""

import asyncio
import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

import discord
from sqlalchemy import update

from bot import backoff
from bot.discord_ui.client import Client
from bot.discord_ui.kit import errors
from bot.discord_ui.kit.bot_sender import BotSender
from bot.discord_ui.kit.live_message import LiveMessage
from bot.discord_ui.kit.rate_limit import Urgency
from bot.discord_ui.kit.redrawer import Redrawer
from bot.discord_ui.kit.screen import Screen
from bot.discord_ui.tournaments.screens import ending
from bot.discord_ui.tournaments.screens.progress import progress
from bot.discord_ui.tournaments.screens.sign_up import sign_up
from bot.league.results import is_former
from bot.league.themes import all_themes, with_id
from bot.locales import language
from bot.storage.database import StorageError
from bot.storage.models.tournaments import StoredTournament
from bot.tournaments import store
from bot.tournaments.tournament import Tournament, TournamentPhase

log = logging.getLogger(__name__)

REPOST_EVERY = timedelta(minutes=1)
"""The pace at which a message that keeps being deleted is posted again."""
END_OWED_FOR = timedelta(days=1)
"""How long the bot keeps trying to post the end of a tournament where Discord refuses it."""
END = -1


def message_slot(tournament: Tournament) -> int:
    """Each stage takes a new message, because the stage's threads bury the previous message."""
    if tournament.ended_at:
        return END
    stages = tournament.stages
    return len(stages) - (tournament.phase is TournamentPhase.STAGE and stages[-1].ends_at is None)


def sender_for(client: Client, channel_id: int) -> BotSender:
    return BotSender(client.get_partial_messageable(channel_id), client.rate_limit, Urgency.PING)


class TournamentMessage:
    """Draws the tournament as it is stored, so a redraw needs only the tournament's id."""

    def __init__(
        self, client: Client, tournament_id: int, redrawer: Redrawer, done: Callable[[], object]
    ) -> None:
        self.trouble: str | None = None
        self.have_tables_closed = False
        self._client, self._tournament_id = client, tournament_id
        self._redrawer, self._done = redrawer, done
        self._live: LiveMessage | None = None
        """None until the stored message id has been read."""
        self._deleted_at: datetime | None = None
        self._backoff = backoff.Backoff()

    def refresh(self) -> None:
        self._redrawer.request(self._draw)

    def message_deleted(self, message_id: int) -> None:
        """Post the message again. Wait first if another bot seems to be deleting every message."""
        if self._live and self._live.note_deleted(message_id):
            before, self._deleted_at = self._deleted_at, discord.utils.utcnow()
            is_again = before and self._deleted_at - before < 2 * REPOST_EVERY
            self._redrawer.request_later(REPOST_EVERY.seconds if is_again else 0, self._draw)

    async def _draw(self) -> None:
        try:
            if not await self._draw_stored():
                self._done()
        except StorageError as error:
            log.warning("Could not draw tournament %s yet: %s", self._tournament_id, error)
            self._redrawer.request_later(self._backoff.failed(), self._draw)
        else:
            self._backoff.reset()

    async def _draw_stored(self) -> bool:
        """False once the tournament's end has been posted, or never can be."""
        async with self._client.database.read() as session:
            row = await session.get(StoredTournament, self._tournament_id)
            tournament = await store.load(session, self._tournament_id)
        if row is None or tournament is None or row.is_announced:
            return False
        venue, ended_at = tournament.venue, tournament.ended_at
        sender = sender_for(self._client, venue.channel_id)
        live = self._live = self._live or LiveMessage(sender, row.message_id, row.message_slot)
        if ended_at and not self.have_tables_closed:
            return True
        try:
            await self._show(tournament, live, sender)
        except discord.HTTPException as error:
            if errors.may_pass(error):
                raise
            errors.report(error, f"draw tournament {tournament.id}")
            if error.code == errors.UNKNOWN_CHANNEL:
                await self._client.tournaments.close_gone(venue.guild_id, venue.channel_id)
            elif not ended_at or discord.utils.utcnow() < ended_at + END_OWED_FOR:
                # Too many refused requests get the whole bot banned, so there is no quick retry.
                self._redrawer.request_later(backoff.LONGEST, self._draw)
                return True
        finally:
            # With no stored slot, a restart replaces the message, as an unreliable message needs.
            slot = live.slot if live.message and live.message.is_reliable else None
            if (live.last_id, slot) != (row.message_id, row.message_slot):
                await self._store(message_id=live.last_id, message_slot=slot)
        if ended_at:
            await self._store(is_announced=True)
        return not ended_at

    async def _show(self, tournament: Tournament, live: LiveMessage, sender: BotSender) -> None:
        shown, slot = await self._screen(tournament), message_slot(tournament)
        # The nonce keeps a retry from doubling a post that went unanswered, or was not stored.
        post = partial(sender.post, shown, f"{live.last_id or tournament.id}/{slot}")
        if await live.show(shown, slot, post) and live.message and not live.message.is_known:
            self.refresh()
        if tournament.podium and not is_former(tournament.entrants[tournament.podium[0]].user_id):
            crowning = ending.crowning(tournament, language(tournament.venue.language))
            await sender.post(crowning, f"{tournament.id}/won")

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

    async def _store(self, **values: object) -> None:
        async with self._client.database.write() as session:
            row = update(StoredTournament).filter_by(id=self._tournament_id)
            await session.execute(row.values(values))
