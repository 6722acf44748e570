"""All the messages of one table, drawn in the order that keeps the hands at the bottom."""

import logging
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from functools import partial

import discord

from bot.discord_ui.kit import errors, http
from bot.discord_ui.kit.downtime import Downtime
from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.token import Token
from bot.discord_ui.table.publisher.board import Board
from bot.discord_ui.table.publisher.channel_sender import ChannelSender, ShutOut
from bot.discord_ui.table.publisher.hand import HandMessage
from bot.discord_ui.table.publisher.lost_time import LostTime
from bot.discord_ui.table.publisher.message_store import Posted
from bot.discord_ui.table.publisher.ping import Ping
from bot.discord_ui.table.publisher.services import PublisherServices
from bot.league.ledger import RatingChange
from bot.tables.clocks import IDLE_TIME
from bot.tables.refusals import NotSeated
from bot.tables.table import Closing
from bot.tables.view import Views

log = logging.getLogger(__name__)


class TableMessages:
    def __init__(self, services: PublisherServices, views: Views) -> None:
        view, posted = views.public, services.store.restored.pop(views.public.id, Posted())
        self.id, self.views, self.sender = view.id, views, ChannelSender(services, view)
        self.board = Board(services, self.sender, view, posted)
        self._ping = Ping(services, self.sender, view, posted)
        self._services, self._redrawer = services, services.redrawer("draw the board", view)
        self._hands: dict[int, HandMessage] = {}
        self._lost_time: LostTime | None = None
        self._lost_between_rounds = self._measure_from_now()
        """Time lost while a lone player has yet to press Next round. No view has that deadline."""
        self._is_posted = view.id not in services.unposted
        self._being_answered: list[int] = []
        """The users whose interactions are being answered."""

    def hand(self, user_id: int) -> HandMessage:
        if user_id not in self.views.private:
            raise NotSeated
        if user_id not in self._hands:
            view, board = self.views.private[user_id], self.board
            self._hands[user_id] = HandMessage(
                self._services, board, user_id, view, self.check_delivery
            )
        return self._hands[user_id]

    async def post_first(self, reply: Reply) -> None:
        """Post the board as the answer to the opening interaction. Nothing is drawn before this."""
        try:
            await self.board.answer(reply)
        finally:
            self._is_posted = True

    @asynccontextmanager
    async def handling(self, reply: Reply) -> AsyncIterator[None]:
        """Make sure that an interaction is answered, and then keep its token for later redraws."""
        was_secret, self.sender.may_attach = self.views.has_secret_question, reply.may_attach
        self._being_answered.append(reply.user_id)
        try:
            yield
            await reply.acknowledge()
        finally:
            self._being_answered.remove(reply.user_id)
            if reply.is_acknowledged:
                token = Token(reply)
                if self.board.message:
                    self.board.message.offer(token)
                # Discord shows whose token posted a message, which would reveal who had been asked
                # a secret question.
                if not (was_secret or reply.is_thinking):
                    self.sender.use(reply.user_id, token)
                if reply.user_id in self.views.private:
                    self.hand(reply.user_id).use(reply, token)
            self._refresh()

    def follow(self, views: Views, ratings: Mapping[int, RatingChange]) -> None:
        if views.public.round_is_over and not self.views.public.round_is_over:
            self._lost_between_rounds = self._measure_from_now()
        self.views = views
        self.board.follow(views.public, ratings)
        self._ping.follow(views.public)
        self._hands = {user: hand for user, hand in self._hands.items() if user in views.private}
        for user_id, hand in self._hands.items():
            hand.contents.view = views.private[user_id]
        self._measure_lost_time()
        self._refresh()

    def abandon(self) -> None:
        """Stop drawing, because the channel is deleted or the table has moved out of it."""
        self._is_posted = False
        self._ping.abandon()
        while self._hands:
            self._hands.popitem()[1].abandon()
        self._redrawer.abandon()

    def message_deleted(self, message_id: int) -> None:
        # The board still counts as shown meanwhile, or a player could gain time by deleting it.
        if self.board.live.note_deleted(message_id):
            self._refresh()

    async def thread_changed(self, *, locked: bool) -> None:
        """Note the gateway's report on the thread. After an unlock, redraw what was refused."""
        await self.sender.lock.note(locked=locked)
        if not locked:
            self.sender.forget_refusal()
            self._refresh()

    async def had_their_time(self) -> bool:
        if self.sender.lock.needs_reading and not await self.sender.lock.read():
            return False
        views, lost = self.views, self._measure_lost_time()
        if not lost and views.public.round_is_over:
            lost, self._lost_between_rounds = self._lost_between_rounds, self._measure_from_now()
        if (lost and not lost.is_negligible) or any(outage.is_recent for outage in self._outages):
            return False
        try:  # An idle table sends no requests, so make a request now to detect an outage.
            with http.urgent():
                await self.sender.probe()
        except ShutOut:
            pass
        except errors.FAILURES as error:
            if errors.code_of(error) == errors.UNKNOWN_CHANNEL:
                await self._services.tables.channel_gone(views.public.channel_id)
                return False
            if errors.may_pass(error) and views is self.views:
                # Count the question as hidden until it has been drawn again.
                self.board.shown = None
                for hand in self._hands.values():
                    hand.shown = None
                return False
        return not self.sender.lock.downtime.is_down

    def _refresh(self) -> None:
        if self.views.public.closing is Closing.GONE:
            self.abandon()
            self._redrawer.request(partial(self._services.tables.release, self.id))
        elif self._is_posted:
            if self._redrawer.failures or not self.board.is_about_to_move:
                self._refresh_hands()
            if self.board.is_current and not self.views.public.closing:
                self.check_delivery()
            else:
                self._redrawer.request(self._draw)

    def _refresh_hands(self) -> None:
        for hand in self._hands.values():
            hand.refresh()

    async def _draw(self) -> None:
        if self._being_answered and not self.sender.has_token:
            return  # the interaction being answered will bring a token, and request a redraw
        closing, tables, is_final = self.views.public.closing, self._services.tables, True
        try:
            await self.board.draw()
        except ShutOut:
            log.warning("The bot may not post in the channel of table %s", self.id)
        except errors.FAILURES as error:
            is_final = not errors.may_pass(error)
            if errors.code_of(error) != errors.UNKNOWN_CHANNEL:
                raise
            await tables.channel_gone(self.views.public.channel_id)
        except Exception as bug:
            await tables.close_broken(self.id, bug)
        finally:
            if self.board.message is None:
                self.board.shown = None
            # Release a closed table even if its end cannot be posted, so that its secrets go.
            if closing and is_final:
                self._services.background.start(partial(tables.release, self.id))
                # The hands refer to this object, so dropping them breaks a reference cycle.
                while self._hands:
                    self._hands.popitem()[1].close()
            self._refresh_hands()
            self.check_delivery()

    def check_delivery(self) -> None:
        """Ping a player who cannot see their question, and restart a clock that lost too much."""
        self._ping.send_unless_watching(
            lambda user_id: user_id in self._being_answered or self._is_live(user_id)
        )
        if (lost := self._measure_lost_time()) and lost.is_too_much and not lost.is_growing:
            restart = self._services.tables.restart_clock
            self._services.background.start(partial(restart, self.id, lost.deadline))

    def _is_live(self, user_id: int) -> bool:
        return user_id in self._hands and self._hands[user_id].is_live

    @property
    def _outages(self) -> tuple[Downtime, ...]:
        of_server = self._services.client.outages.affecting(self.views.public.guild_id)
        return *of_server, self.sender.lock.downtime

    def _measure_from_now(self) -> LostTime:
        return LostTime(discord.utils.utcnow() + IDLE_TIME, self._outages)

    def _measure_lost_time(self) -> LostTime | None:
        user_id, public = self.views.asked_user or 0, self.views.public
        view, hand = self.views.private.get(user_id, public), self._hands.get(user_id)
        # A paused table's deadline is never restarted.
        if view.deadline is None or view.closing or view.pause:
            return None
        if not (self._lost_time and self._lost_time.deadline == view.deadline):
            self._lost_time = LostTime(view.deadline, self._outages)
        # The board never shows a secret question, but counts as showing it: restarting the clock
        # would give the secret away.
        on_board = self.views.has_secret_question or public.asks_the_same(self.board.shown)
        in_hand = hand is not None and hand.is_reliable and view.asks_the_same(hand.shown)
        self._lost_time.hidden.set(down=not (in_hand or (on_board and not self._is_live(user_id))))
        return self._lost_time
