"""All the messages of one table, drawn in the order that keeps the hands at the bottom."""

import logging
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from functools import partial

from bot.discord_ui.kit import errors
from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.table.publisher.board import Board
from bot.discord_ui.table.publisher.hand import HandMessage
from bot.discord_ui.table.publisher.message import Message
from bot.discord_ui.table.publisher.outlet import Outlet, ShutOut
from bot.discord_ui.table.publisher.ping import Ping
from bot.discord_ui.table.publisher.studio import Studio
from bot.discord_ui.table.publisher.token import Token
from bot.league.ledger import RatingChange
from bot.locales import language
from bot.storage.database import StorageError
from bot.storage.models.tables import OpenTable
from bot.storage.writes import Write
from bot.tables import store
from bot.tables.table import Closing, Table
from bot.tables.view import view

log = logging.getLogger(__name__)


class Stage:
    def __init__(self, studio: Studio, table: Table) -> None:
        venue = table.venue
        self.table = table
        self._studio = studio
        channel = studio.client.get_partial_messageable(venue.channel_id, guild_id=venue.guild_id)
        self._outlet = Outlet(channel, studio.budget, studio.background)
        voice = partial(studio.voice, _=language(venue.language))
        self.board = Board(view(table), self._outlet, voice, self._noting(store.message_posted))
        self._ping = Ping(studio, table.name, self._outlet, self._noting(store.ping_posted))
        self._hands: dict[int, HandMessage] = {}
        self._lane = studio.lane(table.name)
        self._visitors: list[int] = []
        """The users whose interactions are being answered."""
        self._introduced = False

    def hand(self, user_id: int) -> HandMessage:
        self.table.seat_of(user_id)
        if user_id not in self._hands:
            self._hands[user_id] = HandMessage(self._studio, self, user_id, self._hurry_ping)
        return self._hands[user_id]

    def recall(self, row: OpenTable) -> None:
        self._introduced = True
        if row.message_id and row.message_chapter is not None:
            self.board.recall(row.message_id, row.message_chapter)
        if row.ping_id and row.ping_told is not None:
            self._ping.recall(row.ping_id, row.ping_told)

    async def introduce(self, reply: Reply) -> None:
        """Post the new table as the answer to whatever opened it."""
        try:
            first = self.board.view
            shown = await self.board.screen(first)
            self.board.adopt(Message(await reply.publicly(shown), Token(reply), shown), first)
        finally:
            self._introduced = True

    @asynccontextmanager
    async def visited(self, reply: Reply) -> AsyncIterator[None]:
        """Answer an interaction, if only by acknowledging it, and then put its token to use."""
        question = self.table.question
        self._outlet.may_attach = reply.may_attach
        self._visitors.append(reply.user_id)
        try:
            yield
            await reply.acknowledge()
            token = Token(reply)
            if self.board.message:
                self.board.message.offer(token)
            # Discord shows whose token posted a message, which would tell who had been asked.
            if not (question and question.is_secret):
                self._outlet.heard(token)
            if reply.user_id in self.table.humans:
                self.hand(reply.user_id).heard(reply, token)
        finally:
            self._visitors.remove(reply.user_id)
            self._refresh()

    def show(self, table: Table, ratings: Mapping[int, RatingChange]) -> None:
        self.table = table
        self.board.follow(view(table), ratings)
        self._ping.follow(self.board.view)
        for user_id in self._hands.keys() - set(table.humans):
            del self._hands[user_id]
        self._refresh()

    def message_deleted(self, message_id: int) -> None:
        if self.board.message and self.board.message.id == message_id:
            self.board.message = None
            self._refresh()

    def _refresh(self) -> None:
        if self.table.closing is Closing.GONE:
            self._ping.abandon()
            self._lane.abandon()
            self._hands.clear()
        elif self._introduced:
            self._lane.request(self._draw)
            if not self.board.is_behind:
                self._refresh_hands()

    def _refresh_hands(self) -> None:
        for hand in self._hands.values():
            hand.refresh()
        if self.table.closing and not self._visitors:
            self._hands.clear()  # they refer to the stage, which is then freed without a collection

    def _hurry_ping(self) -> None:
        self._ping.hurry(self._is_watching)

    def _is_watching(self, user_id: int) -> bool:
        hand = self._hands.get(user_id)
        return user_id in self._visitors or (hand is not None and hand.is_live)

    async def _draw(self) -> None:
        if self._visitors and not self._outlet.has_live_token:
            return  # a visitor is about to leave a token, and will ask for this again
        before, was_behind, table = self.board.message, self.board.is_behind, self.table
        try:
            await self._draw_board()
        finally:
            if self.table.closing is not Closing.GONE:
                if was_behind or self.board.is_behind or self.board.message is not before:
                    self._refresh_hands()
                self._hurry_ping()
            if table.closing:  # even if it could not be shown: its secrets must not linger
                self._noting(store.removal)()

    async def _draw_board(self) -> None:
        try:
            await self.board.draw()
        except ShutOut:
            log.warning("The bot may not post in the channel of %s", self.table.name)
        except errors.FAILURES as error:
            if errors.code_of(error) != errors.UNKNOWN_CHANNEL:
                raise
            await self._studio.club.close_gone(self.table.id)
        except Exception as bug:
            await self._studio.club.break_up(self.table.id, bug)

    def _noting(self, note: Callable[..., Write]) -> Callable[..., None]:
        """A way to note what has been posted that keeps nobody waiting for the database."""
        studio, table_id, name = self._studio, self.table.id, self.table.name

        async def write(*values: int) -> None:
            try:
                await studio.database.commit(note(table_id, *values))
            except StorageError as error:
                # Play goes on. After a restart, the worst that follows is a message too many.
                log.warning("A message of %s was not noted: %s", name, error)

        return lambda *values: studio.background.start(partial(write, *values))
