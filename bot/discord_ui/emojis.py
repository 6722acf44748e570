"""The card art as application emojis.

Discord's own list is the only record of what has been uploaded. A name such as `k5m_0412` says
which card it is and which drawing of it, so an upload resumes from wherever it stopped, and only
a card whose art has changed is sent again.
"""

import asyncio
import logging
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from functools import cache
from typing import Any

import discord

from bot.art.faces import SUBJECTS, Subject, emoji_png, fingerprint
from bot.art.kinotake import Starred
from bot.background import Background
from bot.backoff import Backoff
from bot.discord_ui.client import Client
from bot.discord_ui.kit import errors
from bot.rules.kinotake.cards import Card as KinotakeCard
from bot.rules.toyon.cards import Card as ToyonCard

__all__ = ["Emojis", "Subject"]

log = logging.getLogger(__name__)

BATCH = 16
PAUSE = 10
"""Seconds before the first batch, and between batches."""
LONGEST_PAUSE = 15 * 60
GRACE = 60 * 60
"""Seconds for which replaced art is kept, because open tables and other processes still use it."""
TRUSTED_FOR = timedelta(minutes=10)
"""Discord announces no change to the list, so a click after this long fetches it again."""

_NAME = re.compile(r"([a-z0-9]+)_[0-9]{4}")


def _stem(subject: Subject) -> str:
    """Short, because a message can show 60 cards and their markup counts toward its length."""
    match subject:
        case Starred(number, starred_side):
            return f"{starred_side[0]}{number}x"
        case KinotakeCard(number, side, flavour):
            return f"{side[0]}{number}{flavour[0]}" if side and flavour else f"g{number}"
        case ToyonCard(rank, suit):
            return f"{suit[0]}{rank}"


_BY_STEM = {_stem(subject): subject for subject in SUBJECTS}


@cache
def emoji_name(subject: Subject) -> str:
    return f"{_stem(subject)}_{fingerprint(subject) % 10_000:04}"


class Emojis:
    def __init__(self) -> None:
        self._uploaded: dict[Subject, discord.Emoji] = {}
        self._outdated: list[discord.Emoji] = []
        self._markup: dict[Subject, str] = {}
        self._fetched_at = discord.utils.utcnow()
        self._one_at_a_time = asyncio.Lock()
        self._background = Background()
        self._updating = False
        self._backoff = Backoff(first=PAUSE, longest=LONGEST_PAUSE)
        """An upload step that adds no art counts as a failure."""

    def get(self, subject: Subject) -> str | None:
        """The markup of a subject's emoji, or None while plain emoji must do.

        It is all or nothing, as a hand that mixed art with plain emoji would be hard to read.
        """
        return self._markup.get(subject)

    def assets(self, cdn: str = "https://cdn.simcord.invalid") -> dict[str, tuple[str, bytes]]:
        """Each emoji's file by its URL, for SimCord's preview, which keeps no uploaded image."""
        return {
            f"{cdn}/emojis/{emoji.id}.png": (f"{emoji.name}.png", emoji_png(subject))
            for subject, emoji in self._uploaded.items()
        }

    async def upload(self, client: Client, most: int | None = None) -> None:
        """Upload what is missing or has changed, without pausing."""
        async with self._one_at_a_time:
            await self._fetch(client)
            missing = self._missing()[:most]
            images = await asyncio.to_thread(list, map(emoji_png, missing))
            for subject, image in zip(missing, images, strict=True):
                name = emoji_name(subject)
                self._adopt(subject, await client.create_application_emoji(name=name, image=image))
            if missing and not self._missing():
                log.info("The card art is uploaded")

    @asynccontextmanager
    async def kept_current(self, client: Client) -> AsyncIterator[None]:
        def update_if_old(_: discord.Interaction[Any]) -> None:
            if not self._updating and discord.utils.utcnow() - self._fetched_at > TRUSTED_FOR:
                self._update_later(client, 0)

        client.router.watch(update_if_old)
        self._update_later(client, 0)
        try:
            yield
        finally:
            await self._background.close(grace=0)

    def _update_later(self, client: Client, pause: float) -> None:
        self._updating = True
        self._background.later(pause, lambda: self._update(client, pause))

    async def _update(self, client: Client, paused: float) -> None:
        """Take one step toward having all the art, and arrange the next."""
        uploads = client.settings.serves(0)
        missing_before, failure = len(self._missing()), None
        try:
            # At start-up, only fetch the list. Drawing the art waits until the bot is answering.
            await self.upload(client, BATCH if uploads and paused else 0)
        except errors.FAILURES as error:
            failure = error
        if len(self._missing()) < missing_before:
            self._backoff.reset()
        if failure or self._missing():
            pause = self._backoff.failed()
            if isinstance(failure, discord.RateLimited):
                pause = max(failure.retry_after, PAUSE)
            if failure:
                message = "Could not update the card art; trying again in %d s: %s"
                log.warning(message, pause, errors.brief(failure))
            self._update_later(client, pause)
            return
        self._updating = False
        self._backoff.reset()
        if uploads and self._outdated:
            self._background.later(GRACE, self._remove_outdated)

    async def _remove_outdated(self) -> None:
        async with self._one_at_a_time:
            try:
                while self._outdated:
                    await self._outdated.pop().delete()
            except errors.FAILURES as error:  # the next fetch finds what is left
                log.warning("Could not remove outdated card art: %s", error)

    async def _fetch(self, client: Client) -> None:
        emojis = await client.fetch_application_emojis()
        self._uploaded, self._outdated, self._markup = {}, [], {}
        self._fetched_at = discord.utils.utcnow()
        for emoji in emojis:
            if (ours := _NAME.fullmatch(emoji.name)) and ours[1] in _BY_STEM:
                self._adopt(_BY_STEM[ours[1]], emoji)

    def _adopt(self, subject: Subject, emoji: discord.Emoji) -> None:
        """Use an emoji unless the current art is already there. Old art is better than none."""
        if self._is_current(subject):
            self._outdated.append(emoji)
            return
        if subject in self._uploaded:
            self._outdated.append(self._uploaded[subject])
        self._uploaded[subject] = emoji
        if len(self._uploaded) == len(SUBJECTS):
            self._markup = {each: str(uploaded) for each, uploaded in self._uploaded.items()}

    def _is_current(self, subject: Subject) -> bool:
        return subject in self._uploaded and self._uploaded[subject].name == emoji_name(subject)

    def _missing(self) -> list[Subject]:
        return [subject for subject in SUBJECTS if not self._is_current(subject)]
