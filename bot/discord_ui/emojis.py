"""The card art as application emojis.

Discord's own list is the only record of what has been uploaded. A name such as `hearts4_0412` says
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

import discord

from bot.art.faces import BY_GAME, SUBJECTS, Subject, emoji_png, fingerprint
from bot.art.kinotake import Starred
from bot.background import Background
from bot.backoff import Backoff
from bot.discord_ui.client import Client
from bot.discord_ui.kit import errors, refused_art
from bot.rules.kinotake.cards import Card as KinotakeCard
from bot.rules.toyon.cards import JOKER, Suit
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
TRUSTED_AFTER_A_REFUSAL = timedelta(minutes=1)
"""Discord may refuse valid emojis too, so the list is not fetched after every refusal."""

_NAME = re.compile(r"(\w+)_[0-9]{4}")
_RETIRED_STEM = re.compile(r"b[kt]|[kt][1-8][cmsv]|g(0|9|1[0-2])|[cdhs]([1-9]|1[0-3])|[hs]0")
"""The stems up to version 1.1.0. That art cannot be read on a button, so it is only deleted."""


def _stem(subject: Subject) -> str:
    """In whole words, because the name is all that a screen reader has for a card's button."""
    match subject:
        case Starred(number, starred_side):
            return f"{starred_side}{number}_gold"
        case KinotakeCard(number, side, flavour):
            return f"{side}{number}_{flavour}" if side else f"suginoko{number}"
        case ToyonCard(rank, suit):
            if rank == JOKER:
                return "joker_red" if suit is Suit.HEARTS else "joker_black"
            return f"{suit}{rank}"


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

        A game has all of its art or none, as a hand that mixed art with text would be hard to read.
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
        def update_if_older(age: timedelta) -> None:
            if not self._updating and discord.utils.utcnow() - self._fetched_at > age:
                self._update_later(client, 0)

        client.router.watch(lambda _: update_if_older(TRUSTED_FOR))
        self._update_later(client, 0)
        try:
            with refused_art.watching(lambda: update_if_older(TRUSTED_AFTER_A_REFUSAL)):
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
            stem = named[1] if (named := _NAME.fullmatch(emoji.name)) else ""
            if stem in _BY_STEM:
                self._adopt(_BY_STEM[stem], emoji)
            elif _RETIRED_STEM.fullmatch(stem):
                self._outdated.append(emoji)

    def _adopt(self, subject: Subject, emoji: discord.Emoji) -> None:
        """Use an emoji unless the current art is already there. Old art is better than none."""
        if self._is_current(subject):
            self._outdated.append(emoji)
            return
        if subject in self._uploaded:
            self._outdated.append(self._uploaded[subject])
        self._uploaded[subject] = emoji
        for subjects in BY_GAME:
            if subject in subjects and all(each in self._uploaded for each in subjects):
                self._markup |= {each: str(self._uploaded[each]) for each in subjects}

    def _is_current(self, subject: Subject) -> bool:
        return subject in self._uploaded and self._uploaded[subject].name == emoji_name(subject)

    def _missing(self) -> list[Subject]:
        return [subject for subject in SUBJECTS if not self._is_current(subject)]
