"""Keeping one public message up to date. A table's board and a tournament's message both use it."""

from collections.abc import Awaitable, Callable
from typing import Protocol

from bot.discord_ui.kit.message import Message
from bot.discord_ui.kit.screen import Screen


class Sender(Protocol):
    async def edit(self, message: Message, shown: Screen) -> bool:
        """Make a message show a screen. False if only a new message can show it."""

    async def retire(self, message: Message) -> None:
        """Delete a message that has been replaced. This never raises."""


class LiveMessage:
    """A message that is edited in place, and replaced by a new message when an edit will not do.

    Each screen belongs to a numbered slot, such as a round or a stage, and each slot gets its own
    message. The owner stores `last_id` and `slot`, so that a restart carries on in that message.
    """

    def __init__(self, sender: Sender, last_id: int | None, slot: int | None) -> None:
        self._sender = sender
        self.last_id, self.slot = last_id, slot
        self.message = Message(last_id) if last_id else None
        """None before the first post, and after somebody has deleted the message."""

    async def show(
        self,
        shown: Screen,
        slot: int,
        post: Callable[[], Awaitable[Message]],
        *,
        must_move: bool = False,
        keeps_old: bool = False,
    ) -> bool:
        """Edit the message, or else `post` a new one and delete the old. True if it was posted."""
        if (message := self.message) and self.slot == slot and not must_move:
            # If an earlier edit went unanswered, it may yet overwrite this edit. Only replacing the
            # message prevents that.
            was_edited = await self._sender.edit(message, shown)
            if was_edited and message.is_reliable:
                return False
        old = self.message
        self.adopt(await post(), slot)
        if old and not keeps_old:
            await self._sender.retire(old)
        return True

    def adopt(self, message: Message, slot: int) -> None:
        self.message, self.last_id, self.slot = message, message.id, slot

    def note_deleted(self, message_id: int) -> bool:
        """Take note of a deletion that Discord reported. True if this message was deleted."""
        if self.message is None or self.message.id != message_id:
            return False
        self.message = None
        return True
