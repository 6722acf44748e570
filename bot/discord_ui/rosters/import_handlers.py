"""Paste and import: read, ask if need be, preview, and only then add."""

import asyncio

import discord
from discord import app_commands
from discord.utils import utcnow

from bot.discord_ui.handlers import Handlers
from bot.discord_ui.kit import errors
from bot.discord_ui.kit.reply import Problem, Reply
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.kit.screen import Screen, screen
from bot.discord_ui.kit.tree import command
from bot.discord_ui.rosters import forms, routes
from bot.discord_ui.rosters.list_screens import changed_screen
from bot.discord_ui.rosters.preview_screens import preview_screen, question_screen
from bot.discord_ui.rosters.preview_sweeper import PreviewSweeper
from bot.discord_ui.routes import ADD_BIRTHDAYS
from bot.locales import N_
from bot.rosters import lists, previews
from bot.rosters.dates import Order
from bot.rosters.reading.draft import ColumnQuestion, Draft, Wanted
from bot.rosters.reading.outcome import outcome
from bot.rosters.reading.sources import check_file, read_paste
from bot.rosters.reading.worker import read_in_worker
from bot.storage.database import Database


class ImportHandlers(Handlers):
    def __init__(self, database: Database, sweeper: PreviewSweeper) -> None:
        super().__init__(database)
        self._sweeper = sweeper
        # Files take turns, so that a rush of them neither fills memory nor starves the tables.
        self._one_file = asyncio.Lock()

    @command(N_("Add many birthdays by typing or pasting lines"))
    async def paste(self, reply: Reply) -> None:
        await forms.open_paste(reply)

    @ADD_BIRTHDAYS.handler
    async def open_paste(self, reply: Reply) -> None:
        await forms.open_paste(reply)

    @routes.PASTED.handler
    async def pasted(self, reply: Reply) -> None:
        draft = await asyncio.to_thread(read_paste, forms.typed(reply, "lines"))
        await self._offer(reply, draft)

    @command(N_("Add birthdays from a file"), name="import")
    @app_commands.describe(file=N_("Text, CSV, TSV, Excel (.xlsx) or a calendar (.ics)"))
    async def import_(self, reply: Reply, file: discord.Attachment) -> None:
        _ = reply.language
        check_file(file.filename, file.size)
        try:
            data = await file.read()
        except errors.FAILURES:
            raise Problem(_("I couldn't download that file. Please send it again.")) from None
        async with self._one_file:
            draft = await read_in_worker(file.filename, data)
        await self._offer(reply, draft)

    @routes.COLUMN.handler
    async def column(self, reply: Reply, preview_id: int, sheet: int, wanted: Wanted) -> None:
        draft, question = await self._draft(reply, preview_id), ColumnQuestion(sheet, wanted)
        if draft.question == question:  # otherwise it has been answered already
            try:
                draft = draft.answered(question, int(reply.values[0]))
            except (IndexError, ValueError):
                raise Outdated from None
            packed = await asyncio.to_thread(previews.pack, draft)
            async with self._database.write() as session:
                await previews.replace(session, preview_id, packed)
        await reply.update(await self._screen(reply, preview_id, draft))

    @routes.PREVIEW.handler
    async def preview(self, reply: Reply, preview_id: int, order: Order, page: int) -> None:
        draft = await self._draft(reply, preview_id)
        await reply.update(await self._screen(reply, preview_id, draft, order, page))

    @routes.IMPORT.handler
    async def confirm(self, reply: Reply, preview_id: int, order: Order) -> None:
        _, draft = reply.language, await self._draft(reply, preview_id)
        if draft.question:
            raise Outdated
        result = await asyncio.to_thread(outcome, draft, order)
        async with self._database.write() as session:
            await previews.discard(session, reply.user_id, preview_id)
            added = await lists.add(session, reply.user_id, result.birthdays)
            size = len(await lists.entries(session, reply.user_id))
        news = _.plural(
            "Added {n} birthday to your list.", "Added {n:,} birthdays to your list.", added
        )
        await reply.update(changed_screen(news, size, _))

    @routes.CANCEL.handler
    async def cancel(self, reply: Reply, preview_id: int) -> None:
        _ = reply.language
        async with self._database.write(erasing=True) as session:
            await previews.discard(session, reply.user_id, preview_id)
        await reply.update(screen(_("Cancelled. Nothing was added.")))

    async def _offer(self, reply: Reply, draft: Draft) -> None:
        packed = await asyncio.to_thread(previews.pack, draft)
        async with self._database.write() as session:
            preview_id = await previews.save(session, reply.user_id, packed, utcnow())
        await self._sweeper.sweep()
        await reply.privately(await self._screen(reply, preview_id, draft))

    async def _draft(self, reply: Reply, preview_id: int) -> Draft:
        async with self._database.read() as session:
            packed = await previews.load(session, reply.user_id, preview_id, utcnow())
        return await asyncio.to_thread(previews.unpack, packed)

    async def _screen(
        self, reply: Reply, preview_id: int, draft: Draft, order: Order | None = None, page: int = 0
    ) -> Screen:
        if question := draft.question:
            return question_screen(preview_id, draft, question, reply.language)
        result = await asyncio.to_thread(outcome, draft, order)
        async with self._database.read() as session:
            listed = await lists.entries(session, reply.user_id)
        return preview_screen(preview_id, draft, result, listed, page, reply.language)
