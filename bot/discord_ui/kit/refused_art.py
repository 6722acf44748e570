"""Sending a screen again, with text on its buttons, when Discord refuses their art.

Discord refuses a whole message if a button's emoji has been deleted, and is reported to refuse
valid application emojis now and then. A refused first response leaves the interaction unanswered,
so it too can be sent again.
"""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import discord

from bot.discord_ui.kit import errors
from bot.discord_ui.kit.screen import Screen

log = logging.getLogger(__name__)

Sent = TypeVar("Sent")

_watchers: list[Callable[[], None]] = []


@contextmanager
def watching(watcher: Callable[[], None]) -> Iterator[None]:
    """Call `watcher` after each refusal of a button's art."""
    _watchers.append(watcher)
    try:
        yield
    finally:
        _watchers.remove(watcher)


async def send_or_use_text(shown: Screen, send: Callable[[Screen], Awaitable[Sent]]) -> Sent:
    try:
        return await send(shown)
    except discord.HTTPException as error:
        names_an_emoji = error.code == errors.INVALID_PAYLOAD and "emoji" in error.text.lower()
        if not names_an_emoji or (as_text := shown.without_button_art()) == shown:
            raise
        errors.count(error)
    log.info("Discord refused a card's emoji, so the cards are sent as text")
    for watcher in _watchers:
        watcher()
    return await send(as_text)
