"""An answered interaction's token, which posts and edits outside the global rate limit."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

import discord

from bot.discord_ui.kit import errors, webhook
from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.screen import Screen

LIFETIME = timedelta(minutes=14)
"""A minute short of Discord's, so that a token does not die on the way."""


class TokenDied(Exception):
    """It has expired, or Discord has refused it."""


class Token:
    """It can edit only the message that was clicked or answered, and those that it sent.

    Thousands are kept, so it holds the interaction's webhook and lets go of the interaction.
    """

    def __init__(self, reply: Reply) -> None:
        self._webhook = reply.interaction.followup
        self.original_id = reply.original_id
        self._expires: datetime | None = discord.utils.utcnow() + LIFETIME

    @property
    def is_live(self) -> bool:
        return self._expires is not None and discord.utils.utcnow() < self._expires

    async def send(self, shown: Screen, *, private: bool) -> int:
        """Post a follow-up, and give its id."""
        with self._in_use():
            sent = await self._webhook.send(**shown.to_discord(), ephemeral=private, wait=True)
        return sent.id

    async def edit(self, message_id: int, shown: Screen) -> None:
        with self._in_use():
            await webhook.edit(self._webhook, self._target(message_id), shown)

    async def delete(self, message_id: int) -> None:
        with self._in_use():
            await webhook.delete(self._webhook, self._target(message_id))

    def _target(self, message_id: int) -> webhook.Target:
        return "@original" if message_id == self.original_id else message_id

    @contextmanager
    def _in_use(self) -> Iterator[None]:
        if not self.is_live:
            raise TokenDied
        try:
            yield
        except discord.HTTPException as error:
            if error.code not in errors.DEAD_TOKEN and not errors.shuts_out(error):
                raise
            errors.count(error)
            self._expires = None
            raise TokenDied from None
