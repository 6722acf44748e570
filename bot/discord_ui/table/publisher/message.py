"""A message of the bot's: what it is known to show, and the token that can change it."""

from collections.abc import Awaitable, Callable

import discord

from bot.discord_ui.kit import errors
from bot.discord_ui.kit.screen import Screen
from bot.discord_ui.table.publisher.token import Token


class Message:
    def __init__(self, id_: int, token: Token | None = None, shown: Screen | None = None) -> None:
        self.id, self.token = id_, token
        self.is_reliable = True
        """False once an edit has gone unanswered: it could still land on top of any later one."""
        # The screen itself would keep every button and picture in memory until the next edit.
        self._shown = None if shown is None else hash(shown)
        self._edits_begun_or_ended = 0

    @property
    def has_live_token(self) -> bool:
        return self.token is not None and self.token.is_live

    @property
    def is_known(self) -> bool:
        """Whether it is certain what the message shows, as it is not after a restart."""
        return self._shown is not None

    def offer(self, token: Token) -> None:
        """Take a newer token, if it comes from a click on this message."""
        if token.original_id == self.id:
            self.token = token

    async def show(self, shown: Screen, edit: Callable[[], Awaitable[None]]) -> bool:
        """Run an edit, unless it would change nothing. False if this takes no more of them."""
        try:
            if hash(shown) != self._shown or not self.is_reliable:
                await self.write(shown, edit)
        except discord.HTTPException as error:
            if error.code not in errors.NOT_EDITABLE:
                raise
            errors.count(error)
            return False
        return True

    async def write(self, shown: Screen, edit: Callable[[], Awaitable[None]]) -> None:
        """Run an edit. One that fails or overlaps another leaves it unknown which is showing."""
        self._shown = None
        mine = self._edits_begun_or_ended = self._edits_begun_or_ended + 1
        try:
            await edit()
        except BaseException as error:
            self._shown = None
            self.is_reliable &= not errors.may_land_late(error)
            raise
        else:
            self._shown = hash(shown) if mine == self._edits_begun_or_ended else None
        finally:
            self._edits_begun_or_ended += 1
