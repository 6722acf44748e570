"""Reading a file or a paste into a stored preview, and drawing that preview."""

import asyncio
from typing import NamedTuple

import discord
from discord import app_commands
from discord.utils import utcnow

from bot.discord_ui.kit import errors
from bot.discord_ui.kit.forms import typed
from bot.discord_ui.kit.reply import Problem, Reply
from bot.discord_ui.kit.screen import Screen
from bot.discord_ui.rosters.preview_screens import preview_screen, question_screen
from bot.jobs import Job
from bot.league import themes
from bot.rosters import lists, previews
from bot.rosters.dates import Order
from bot.rosters.previews import ForTheme
from bot.rosters.reading.draft import Draft
from bot.rosters.reading.outcome import outcome
from bot.rosters.reading.sources import ENCODINGS, check_file, read_paste
from bot.rosters.reading.worker import Readers
from bot.storage.database import Database

ENCODING_CHOICES = [
    app_commands.Choice(name=name, value=codec)
    for codec, name in {"utf-8-sig": "UTF-8", "utf-16": "UTF-16", **ENCODINGS}.items()
]


class Preview(NamedTuple):
    id: int
    draft: Draft
    theme: ForTheme | None


class Previewer:
    def __init__(self, database: Database, sweeper: Job) -> None:
        self._database, self._sweeper = database, sweeper
        self._readers = Readers()
        self._reading: set[int] = set()

    async def offer_file(
        self,
        reply: Reply,
        file: discord.Attachment,
        encoding: str | None,
        theme: ForTheme | None = None,
    ) -> None:
        _ = reply.language
        check_file(file.filename, file.size)
        if reply.user_id in self._reading:
            raise Problem(_("I'm still reading your last file. Send this one after its preview."))
        self._reading.add(reply.user_id)
        try:
            try:
                data = await file.read()
            except errors.FAILURES:
                raise Problem(_("I couldn't download that file. Please send it again.")) from None
            await self.offer(reply, await self._readers.read(file.filename, data, encoding), theme)
        finally:
            self._reading.remove(reply.user_id)

    async def offer_paste(self, reply: Reply, theme: ForTheme | None = None) -> None:
        await self.offer(reply, await asyncio.to_thread(read_paste, typed(reply, "lines")), theme)

    async def offer(self, reply: Reply, draft: Draft, theme: ForTheme | None = None) -> None:
        packed = await asyncio.to_thread(previews.pack, draft)
        async with self._database.write() as session:
            preview_id = await previews.save(session, reply.user_id, packed, utcnow(), theme)
        self._sweeper.wake()
        await reply.privately(await self.screen(reply, Preview(preview_id, draft, theme)))

    async def load(self, reply: Reply, preview_id: int) -> Preview:
        async with self._database.read() as session:
            packed, theme = await previews.load(session, reply.user_id, preview_id, utcnow())
        return Preview(preview_id, await asyncio.to_thread(previews.unpack, packed), theme)

    async def screen(
        self,
        reply: Reply,
        preview: Preview,
        order: Order | None = None,
        page: int = 0,
        sheet: int = 0,
    ) -> Screen:
        _, (preview_id, draft, theme) = reply.language, preview
        if question := draft.question:
            return question_screen(preview_id, draft, question, _)
        result = await asyncio.to_thread(outcome, draft, order)
        async with self._database.read() as session:
            if theme is None:
                listed = await lists.entries(session, reply.user_id)
            elif theme.theme_id and not theme.replaces:
                listed = await themes.entries(session, theme.theme_id)
            else:
                listed = []
        return preview_screen(preview_id, draft, result, listed, page, _, sheet, theme)
