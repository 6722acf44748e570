"""A message of the bot's: what it is known to show, and the token that can change it."""

from collections.abc import Awaitable, Callable

import discord

from bot.discord_ui.kit import errors
from bot.discord_ui.kit.screen import Screen
from bot.discord_ui.table.publisher.token import Token


class Message:
    def __init__(self, id_: int, token: Token | None = None, shown: Screen | None = None) -> None:
        self.id = id_
        self.token = token
        # The screen itself would keep every button and picture in memory until the next edit.
        self._shown = None if shown is None else hash(shown)

    @property
    def has_live_token(self) -> bool:
        return self.token is not None and self.token.is_live

    @property
    def is_known(self) -> bool:
        """Whether it is certain what the message shows, as it is not after a restart."""
        return self._shown is not None

    def doubt(self) -> None:
        self._shown = None

    def offer(self, token: Token) -> None:
        """Take a newer token, if it comes from a click on this message."""
        if token.original_id == self.id:
            self.token = token

    async def show(self, shown: Screen, edit: Callable[[], Awaitable[None]]) -> bool:
        """Run an edit, unless it would change nothing. False if this takes no more of them."""
        if (wanted := hash(shown)) != self._shown:
            self.doubt()  # an edit that fails may have gone through all the same
            try:
                await edit()
            except discord.HTTPException as error:
                if error.code not in errors.NOT_EDITABLE:
                    raise
                errors.count(error)
                return False
            self._shown = wanted
        return True
