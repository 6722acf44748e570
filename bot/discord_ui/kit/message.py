"""A message of the bot's: what it is known to show, and the token that can change it."""

from collections.abc import Awaitable, Callable

import discord

from bot.discord_ui.kit import errors
from bot.discord_ui.kit.screen import Screen
from bot.discord_ui.kit.token import Token


class Message:
    def __init__(self, id_: int, token: Token | None = None, shown: Screen | None = None) -> None:
        self.id, self.token = id_, token
        self.is_reliable = True
        """False once an edit has gone unanswered, as that edit may yet overwrite a later one."""
        # The screen itself would keep every button and picture in memory until the next edit.
        self._shown = None if shown is None else hash(shown)
        self._edits_begun_or_ended = 0

    @property
    def has_live_token(self) -> bool:
        return self.token is not None and self.token.is_live

    @property
    def is_known(self) -> bool:
        """Whether the bot knows what the message shows. After a restart it does not."""
        return self._shown is not None

    def shows(self, shown: Screen) -> bool:
        return hash(shown) == self._shown

    def offer(self, token: Token) -> None:
        """Take a newer token, if it comes from a click on this message."""
        if token.original_id == self.id:
            self.token = token

    async def show(self, shown: Screen, edit: Callable[[], Awaitable[None]]) -> bool:
        """Run an edit, unless it would change nothing. False if the message cannot be edited."""
        try:
            if not (self.shows(shown) and self.is_reliable):
                await self.write(shown, edit)
        except discord.HTTPException as error:
            if error.code not in errors.NOT_EDITABLE:
                raise
            errors.count(error)
            return False
        return True

    async def write(self, shown: Screen, edit: Callable[[], Awaitable[None]]) -> None:
        """Run an edit. If it fails or overlaps another edit, the message's contents are unknown."""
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
