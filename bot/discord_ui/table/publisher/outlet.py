"""A table's way into its channel: a player's token if one is live, or else the bot's own."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timedelta
from functools import partial

import discord

from bot.background import Background
from bot.discord_ui.kit import errors
from bot.discord_ui.kit.screen import Screen
from bot.discord_ui.table.publisher.budget import Budget, Urgency
from bot.discord_ui.table.publisher.message import Message
from bot.discord_ui.table.publisher.token import Token, TokenDied

SHUT_OUT_FOR = timedelta(minutes=10)
"""How long to stop knocking after a refusal: too many of those get the whole bot banned."""


class ShutOut(Exception):
    """The bot may not post here at present."""


class Outlet:
    def __init__(
        self, channel: discord.PartialMessageable, budget: Budget, background: Background
    ) -> None:
        self._channel = channel
        self._budget = budget
        self._background = background
        self._token: Token | None = None
        self._shut_out_until: datetime | None = None
        self.may_attach = True

    @property
    def has_live_token(self) -> bool:
        return self._token is not None and self._token.is_live

    def heard(self, token: Token) -> None:
        self._token, self._shut_out_until = token, None

    async def post(self, shown: Screen, urgency: Urgency) -> Message:
        if token := self._token:
            with suppress(TokenDied):
                return Message(await token.send(shown, private=False), token, shown)
        async with self._as_the_bot(urgency):
            return Message((await self._channel.send(**shown.to_discord())).id, None, shown)

    async def edit(self, message: Message, shown: Screen) -> bool:
        """Make a message show a screen, or say that it will take a new message to do so."""

        async def edit() -> None:
            if message.token:
                with suppress(TokenDied):
                    await message.token.edit(message.id, shown)
                    return
            async with self._as_the_bot(Urgency.MOVE):
                target = self._channel.get_partial_message(message.id)
                await target.edit(**shown.to_discord(editing=True))

        try:
            return await message.show(shown, edit)
        except ShutOut:
            if self.has_live_token:  # a token posts even where the bot itself may not
                return False
            raise

    def discard(self, message: Message) -> None:
        """Try to delete a message. One that stays behind does no harm."""
        self._background.start(partial(self._delete, message))

    def try_again_without_files(self) -> bool:
        """After a refusal of a message with a picture, which Attach Files alone may explain."""
        was_attaching, self.may_attach, self._shut_out_until = self.may_attach, False, None
        return was_attaching

    async def _delete(self, message: Message) -> None:
        with suppress(ShutOut, *errors.FAILURES):
            if message.token:
                with suppress(TokenDied):
                    await message.token.delete(message.id)
                    return
            async with self._as_the_bot(Urgency.TIDYING):
                await self._channel.get_partial_message(message.id).delete()

    @asynccontextmanager
    async def _as_the_bot(self, urgency: Urgency) -> AsyncIterator[None]:
        if self._shut_out_until and discord.utils.utcnow() < self._shut_out_until:
            raise ShutOut
        try:
            async with self._budget.spending(urgency):
                yield
        except discord.HTTPException as error:
            if not errors.shuts_out(error):
                raise
            errors.count(error)
            self._shut_out_until = discord.utils.utcnow() + SHUT_OUT_FOR
            raise ShutOut from None
