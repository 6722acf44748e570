"""Posting, editing and deleting in a table's channel, with a player's token or the bot's token."""

from collections import deque
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from functools import partial
from secrets import token_hex

import discord

from bot.discord_ui.kit import errors
from bot.discord_ui.kit.bot_sender import BotSender
from bot.discord_ui.kit.message import Message
from bot.discord_ui.kit.rate_limit import Urgency
from bot.discord_ui.kit.screen import Screen
from bot.discord_ui.kit.token import Token, TokenUnusable
from bot.discord_ui.table.publisher.services import PublisherServices
from bot.discord_ui.table.publisher.thread_lock import ThreadLock, is_locked
from bot.tables.view import TableView

SHUT_OUT_FOR = timedelta(minutes=10)
"""How long to send nothing as the bot after a refusal. Discord bans a bot for many refusals."""


class ShutOut(Exception):
    """The bot may not post here at present."""


class ChannelSender:
    def __init__(self, services: PublisherServices, view: TableView) -> None:
        self.may_attach = True
        self.lock = ThreadLock(services, view.channel_id)
        self._client, self._rate_limit = services.client, services.client.rate_limit
        self._channel = self._client.get_partial_messageable(view.channel_id)
        self._bot = BotSender(self._channel, self._rate_limit, Urgency.MOVE)
        self._deleter = partial(services.redrawer, "delete a message", view)
        self._tokens: dict[int, Token] = {}
        """Each user's newest token, with the most recently used last."""
        self._shut_out_until: datetime | None = None
        self._posting = 0
        self._posted: deque[int] = deque(maxlen=8)
        self._reported: list[int] = []

    @property
    def has_token(self) -> bool:
        return any(token.can_post for token in self._tokens.values())

    def use(self, user_id: int, token: Token) -> None:
        self._tokens.pop(user_id, None)
        self._tokens[user_id], self._shut_out_until = token, None

    async def post(
        self, shown: Screen, urgency: Urgency, *, stays: bool = False, nonce: str = ""
    ) -> Message:
        """Post through the first token that works, preferring the bot's if the message `stays`.

        A permanent message is better sent as the bot, because Discord shows a follow-up as a reply
        to the private hand that was clicked.
        """
        return await self.track(self._post(shown, urgency, stays, nonce or token_hex(8)))

    async def track(self, posting: Awaitable[Message]) -> Message:
        self._posting += 1
        try:
            message = await posting
            self._posted.append(message.id)
            return message
        finally:
            self._posting -= 1
            self.discard_strays()

    def discard_strays(self, *message_ids: int) -> None:
        """Delete any of these boards or pings that Discord posted without answering the request.

        The check waits until no post is under way, as the gateway may report a post first.
        """
        self._reported += message_ids
        while self._reported and not self._posting:
            if (message_id := self._reported.pop()) not in self._posted:
                self.discard(Message(message_id))

    async def edit(self, message: Message, shown: Screen) -> bool:
        """Make a message show a screen. False if only a new message can show the screen."""

        async def edit() -> None:
            if message.token:
                with suppress(TokenUnusable):
                    await message.token.edit(message.id, shown)
                    return
            with self._unless_shut_out():
                await self._bot.overwrite(message.id, shown)

        try:
            return await message.show(shown, edit)
        except ShutOut:
            if self.has_token:  # a token posts even where the bot itself may not
                return False
            raise

    async def retire(self, message: Message) -> None:
        self.discard(message)  # in the background, so that the hands need not wait

    def discard(self, message: Message) -> None:
        """Delete a message soon, because a ping that lingers calls a player who has moved."""
        self._deleter().request(partial(self._delete, message))

    def try_again_without_files(self) -> bool:
        """Stop attaching files, in case a refusal was only for lack of Attach Files.

        False if files were already left out, so that another try would not help.
        """
        was_attaching, self.may_attach, self._shut_out_until = self.may_attach, False, None
        return was_attaching

    def forget_refusal(self) -> None:
        """Let the bot try to post again now, because the cause of the refusal may have gone."""
        self._shut_out_until = None

    async def probe(self) -> None:
        """Read the channel, to learn whether Discord is answering and if the thread is locked."""
        with self._unless_shut_out():
            async with self._rate_limit.spending(Urgency.PING):
                channel = await self._client.fetch_channel(self._channel.id)
        await self.lock.note(locked=is_locked(channel))

    async def _post(self, shown: Screen, urgency: Urgency, stays: bool, nonce: str) -> Message:
        tokens: list[Token | None] = [t for t in reversed(self._tokens.values()) if t.can_post]
        tokens.insert(0 if stays and self._rate_limit.has_room else 1, None)
        for token in tokens:
            with suppress(TokenUnusable, ShutOut):
                if token:
                    return Message(await token.send(shown, private=False), token, shown)
                with self._unless_shut_out():
                    return await self._bot.post(shown, nonce, urgency)
        waits = [token.wait for token in self._tokens.values() if token.wait]
        raise discord.RateLimited(min(waits)) if waits else ShutOut

    async def _delete(self, message: Message) -> None:
        if message.token:
            with suppress(TokenUnusable, discord.NotFound):
                await message.token.delete(message.id)
                return
        with suppress(ShutOut, discord.NotFound), self._unless_shut_out():
            await self._bot.delete(message.id)

    @contextmanager
    def _unless_shut_out(self) -> Iterator[None]:
        """Wrap a request made as the bot, to remember a refusal and raise `ShutOut`."""
        if self._shut_out_until and discord.utils.utcnow() < self._shut_out_until:
            raise ShutOut
        try:
            yield
        except discord.HTTPException as error:
            # With Manage Threads, the bot is told only that a locked thread is archived.
            if error.code in (errors.LOCKED_THREAD, errors.ARCHIVED_THREAD):
                self.lock.suspect()
            if not errors.shuts_out(error):
                raise
            errors.count(error)
            self._shut_out_until = discord.utils.utcnow() + SHUT_OUT_FOR
            raise ShutOut from None
