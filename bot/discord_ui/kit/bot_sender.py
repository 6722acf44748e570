"""Posting, editing and deleting in one channel with the bot's own token."""

from contextlib import suppress
from functools import partial

import discord

from bot.discord_ui.kit import errors
from bot.discord_ui.kit.message import Message
from bot.discord_ui.kit.rate_limit import GlobalRateLimit, Urgency
from bot.discord_ui.kit.screen import Screen, text_of


class BotSender:
    """Each request waits for room under the global rate limit. Deletions wait behind all others."""

    def __init__(
        self, channel: discord.PartialMessageable, rate_limit: GlobalRateLimit, urgency: Urgency
    ) -> None:
        self._channel, self._rate_limit, self._urgency = channel, rate_limit, urgency

    async def post(self, shown: Screen, nonce: str, urgency: Urgency | None = None) -> Message:
        """Post a message. If Discord has seen the nonce lately, it returns the earlier post.

        So a retry makes no second message, but the message may show an older screen.
        """
        async with self._rate_limit.spending(self._urgency if urgency is None else urgency):
            sent = await self._channel.send(**shown.to_discord(), nonce=nonce)
        is_as_sent = text_of(sent) == "\n".join(b for b in shown.blocks if isinstance(b, str))
        return Message(sent.id, None, shown if is_as_sent else None)

    async def edit(self, message: Message, shown: Screen) -> bool:
        return await message.show(shown, partial(self.overwrite, message.id, shown))

    async def overwrite(self, message_id: int, shown: Screen) -> None:
        """Send an edit, whatever the message shows now."""
        target = self._channel.get_partial_message(message_id)
        async with self._rate_limit.spending(self._urgency):
            await target.edit(**shown.to_discord(editing=True))

    async def delete(self, message_id: int) -> None:
        async with self._rate_limit.spending(Urgency.TIDYING):
            await self._channel.get_partial_message(message_id).delete()

    async def retire(self, message: Message) -> None:
        with suppress(*errors.FAILURES):
            await self.delete(message.id)
