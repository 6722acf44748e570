"""An answered interaction's token, which posts and edits outside the global rate limit."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial

import discord

from bot.discord_ui.kit import errors, raw_requests
from bot.discord_ui.kit.refused_art import send_or_use_text
from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.screen import Screen

LIFETIME = timedelta(minutes=14)
"""A minute less than Discord allows, so that a token does not expire during a request."""


class TokenUnusable(Exception):
    """The token has expired, or Discord refuses this request from the token."""


class Token:
    """A token can edit only the message that was clicked or answered, and its own follow-ups.

    Thousands of tokens are kept, so each holds only the webhook and not the whole interaction.
    """

    def __init__(self, reply: Reply) -> None:
        self._webhook = reply.interaction.followup
        self.original_id = reply.original_id
        self._posts_from = discord.utils.utcnow()
        self._expires = self._posts_from + LIFETIME

    @property
    def is_live(self) -> bool:
        return discord.utils.utcnow() < self._expires

    @property
    def can_post(self) -> bool:
        return self._posts_from <= discord.utils.utcnow() < self._expires

    @property
    def wait(self) -> float:
        """Seconds until the token may post again. 0 if the token is not rate-limited."""
        left = (self._posts_from - discord.utils.utcnow()).total_seconds()
        return max(left, 0) if self._posts_from < self._expires else 0

    async def send(self, shown: Screen, *, private: bool) -> int:
        """Post a follow-up, and give its id."""
        if not self.can_post:
            raise TokenUnusable
        try:
            with self._in_use():
                post = partial(raw_requests.follow_up, self._webhook, private=private)
                return await send_or_use_text(shown, post)
        except errors.FAILURES as error:
            if isinstance(error, discord.RateLimited):
                self._posts_from = discord.utils.utcnow() + timedelta(seconds=error.retry_after)
            elif isinstance(error, errors.NO_ANSWER) or error.code in errors.NO_FOLLOW_UP:
                self._posts_from = self._expires
            else:
                raise
            errors.report(error, "post through a player's token")
            raise TokenUnusable from None

    async def edit(self, message_id: int, shown: Screen) -> None:
        with self._in_use():
            edit = partial(raw_requests.edit, self._webhook, self._target(message_id))
            await send_or_use_text(shown, edit)

    async def delete(self, message_id: int) -> None:
        with self._in_use():
            await raw_requests.delete(self._webhook, self._target(message_id))

    def _target(self, message_id: int) -> raw_requests.Target:
        return "@original" if message_id == self.original_id else message_id

    @contextmanager
    def _in_use(self) -> Iterator[None]:
        if not self.is_live:
            raise TokenUnusable
        try:
            yield
        except discord.HTTPException as error:
            if error.code not in errors.DEAD_TOKEN and not errors.shuts_out(error):
                raise
            errors.count(error)
            self._expires -= LIFETIME
            raise TokenUnusable from None
