"""The public message of a table: which view it shows, and when it is posted again lower down."""

from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial

import discord

from bot.discord_ui.kit import errors
from bot.discord_ui.kit.live_message import LiveMessage
from bot.discord_ui.kit.message import Message
from bot.discord_ui.kit.rate_limit import Urgency
from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.screen import Picture, Screen
from bot.discord_ui.kit.token import Token
from bot.discord_ui.table.publisher.channel_sender import ChannelSender, ShutOut
from bot.discord_ui.table.publisher.message_store import Posted
from bot.discord_ui.table.publisher.services import PublisherServices
from bot.discord_ui.table.screens import results
from bot.discord_ui.table.screens.public import public_screen
from bot.league.ledger import RatingChange
from bot.locales import language
from bot.tables.table import Status
from bot.tables.view import TableView

BURIED_AFTER = 8
OLD_AFTER = timedelta(minutes=55)
"""Discord limits the edits of a message that is over an hour old."""
MOST_UNPOSTED_RESULTS = 5
"""How many unposted results to keep while the bot cannot post in the channel."""
STANDINGS = -2


def message_slot(view: TableView) -> int:
    """Which message a view belongs in: 0 for the lobby and round 1, 1 for its result, and so on."""
    if view.status is Status.CLOSED and view.game:
        return STANDINGS
    return 2 * len(view.points) - view.round_is_over


class Board:
    def __init__(
        self, services: PublisherServices, sender: ChannelSender, view: TableView, posted: Posted
    ) -> None:
        self.view = self._drawn = view
        self.live = LiveMessage(sender, posted.board_id, posted.message_slot)
        self._services, self._sender = services, sender
        self._results: deque[TableView] = deque(maxlen=MOST_UNPOSTED_RESULTS)
        self._ratings: Mapping[int, RatingChange] = {}
        self._buried_under = 0
        self.shown: TableView | None = None
        result = replace(view, status=Status.PLAYING)
        if view.closing and view.round_is_over and (self.live.slot or 0) < message_slot(result):
            self._results.append(result)

    @property
    def message(self) -> Message | None:
        return self.live.message

    @property
    def is_current(self) -> bool:
        """Whether the board certainly needs no redraw, as after a tap on a card."""
        return self.view is self.shown and not self._results and self._is_known_and_reliable

    @property
    def is_about_to_move(self) -> bool:
        if self.is_current or not self._needs_new_message(self.view):
            return False
        return self.message is None or self.view != self.shown

    @property
    def _is_known_and_reliable(self) -> bool:
        return self.message is not None and self.message.is_known and self.message.is_reliable

    def follow(self, view: TableView, ratings: Mapping[int, RatingChange]) -> None:
        # Changes that come quickly are merged, but no round's result may be skipped.
        if len(view.points) > len(self.view.points):
            self._results.append(replace(view, status=Status.PLAYING))
        self.view, self._ratings = view, ratings

    def count_message(self, message_id: int) -> None:
        self._buried_under += self.message is not None and message_id > self.message.id

    async def answer(self, reply: Reply) -> None:
        """Post the board as the answer to the interaction that opened the table."""

        async def post(shown: Screen) -> Message:
            return Message(await reply.publicly(shown), Token(reply), shown)

        view = self.view
        message = await self._sender.track(post(await self._screen(view)))
        self.live.adopt(message, message_slot(view))
        self._note_posted(view)

    async def draw(self) -> None:
        while self._results:
            try:
                await self._draw(result := self._results[0])
            except discord.HTTPException as error:
                if errors.may_pass(error) or error.code == errors.UNKNOWN_CHANNEL:
                    raise
                # Discord will never accept this result, so it must not block later rounds.
                errors.report(error, f"post a result of table {result.id}")
            with suppress(ValueError):  # newer results may have pushed this result out
                self._results.remove(result)
        await self._draw(self.view)

    async def _screen(self, view: TableView) -> Screen:
        context = self._services.context(view, language(view.channel.language))
        return await public_screen(view, context, self._ratings, may_attach=self._sender.may_attach)

    async def _draw(self, view: TableView) -> None:
        if self._is_known_and_reliable and (view is self.shown or view == self.shown):
            return
        shown = await self._screen(view)
        try:
            await self._show(view, shown)
        except ShutOut:
            has_picture = any(isinstance(block, Picture) for block in shown.blocks)
            if not (has_picture and self._sender.try_again_without_files()):
                raise
            await self._draw(view)

    def _needs_new_message(self, view: TableView) -> bool:
        if self.message is None or message_slot(view) != self.live.slot:
            return True
        if discord.utils.snowflake_time(self.message.id) + OLD_AFTER < discord.utils.utcnow():
            return True
        # A board with no live token is edited as the bot, which counts toward the global limit. So
        # post the board again when a player's token is available.
        regains_token = not self.message.has_live_token and self._sender.has_token
        if view.asked is None or not (self._buried_under >= BURIED_AFTER or regains_token):
            return False
        return not view.asks_the_same(replace(self._drawn, status=view.status))

    async def _show(self, view: TableView, shown: Screen) -> None:
        live, slot = self.live, message_slot(view)
        is_new_slot = slot != live.slot
        keeps_result = is_new_slot and (live.slot or 0) % 2 == 1
        if keeps_result:
            await self._remove_buttons_from_result()
        stays = view.round_is_over or view.status is Status.CLOSED
        # The nonce keeps a retry after an unanswered post from posting the result twice.
        nonce = f"{view.id}{slot}" if stays and is_new_slot else ""
        post = partial(self._sender.post, shown, Urgency.MOVE, stays=stays, nonce=nonce)
        must_move = self._needs_new_message(view)
        try:
            if await live.show(shown, slot, post, must_move=must_move, keeps_old=keeps_result):
                self._note_posted(view)
        except BaseException:
            # The players can see an edit that worked, even if the post that followed it failed.
            if live.message and live.message.shows(shown) and not must_move:
                self.shown = self._drawn = view
            raise
        self.shown = self._drawn = view

    async def _remove_buttons_from_result(self) -> None:
        result = self._drawn
        if (message := self.message) and result.round_is_over and results.is_held_up(result):
            with suppress(ShutOut, *errors.FAILURES):
                await self._sender.edit(message, await self._screen(results.settled(result)))

    def _note_posted(self, view: TableView) -> None:
        assert self.message
        self.shown = self._drawn = view
        self._buried_under = 0
        if view.status is not Status.CLOSED:
            self._services.store.board_posted(view.id, self.message.id, message_slot(view))
