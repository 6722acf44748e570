"""An answered interaction's token, which posts and edits outside the global rate limit."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

import discord
from discord.http import Route, handle_message_parameters
from discord.webhook.async_ import async_context

from bot.discord_ui.kit import errors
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
        with self._in_use(), handle_message_parameters(**shown.to_discord(editing=True)) as body:
            params = None if message_id == self.original_id else {"with_components": 1}
            await self._request("PATCH", message_id, params=params, **body._asdict())

    async def delete(self, message_id: int) -> None:
        with self._in_use():
            await self._request("DELETE", message_id)

    async def _request(self, method: str, message_id: int, **more: Any) -> None:
        # discord.py's own methods need the interaction, and would build a `Message` from each of
        # a move's three edits, only for it to be thrown away.
        webhook, is_original = self._webhook, message_id == self.original_id
        path = "/webhooks/{webhook_id}/{webhook_token}/messages/"
        route = Route(
            method,
            path + ("@original" if is_original else str(message_id)),
            webhook_id=webhook.id,
            webhook_token=webhook.token,
        )
        await async_context.get().request(
            route, webhook.session, proxy=webhook.proxy, proxy_auth=webhook.proxy_auth, **more
        )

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
