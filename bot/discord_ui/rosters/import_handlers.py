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
from bot.rosters.reading.sources import ENCODINGS, check_file, read_paste
from bot.rosters.reading.worker import Readers
from bot.storage.database import Database

_ENCODINGS = [
    app_commands.Choice(name=name, value=codec)
    for codec, name in {"utf-8-sig": "UTF-8", "utf-16": "UTF-16", **ENCODINGS}.items()
]


class ImportHandlers(Handlers):
    def __init__(self, database: Database, sweeper: PreviewSweeper) -> None:
        super().__init__(database)
        self._sweeper = sweeper
        self._readers = Readers()
        self._importing: set[int] = set()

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
    @app_commands.describe(
        file=N_("Text, CSV, TSV, Excel (.xlsx), JSON, YAML or a calendar (.ics)"),
        encoding=N_("Only if the names came out garbled"),
    )
    @app_commands.choices(encoding=_ENCODINGS)
    async def import_(
        self, reply: Reply, file: discord.Attachment, encoding: str | None = None
    ) -> None:
        _ = reply.language
        check_file(file.filename, file.size)
        if reply.user_id in self._importing:
            raise Problem(_("I'm still reading your last file. Send this one after its preview."))
        self._importing.add(reply.user_id)
        try:
            try:
                data = await file.read()
            except errors.FAILURES:
                raise Problem(_("I couldn't download that file. Please send it again.")) from None
            await self._offer(reply, await self._readers.read(file.filename, data, encoding))
        finally:
            self._importing.remove(reply.user_id)

    @routes.COLUMN.handler
    async def answer(self, reply: Reply, preview_id: int, sheet: int, wanted: Wanted) -> None:
        draft = await self._choose(reply, preview_id, ColumnQuestion(sheet, wanted))
        await reply.update(await self._screen(reply, preview_id, draft))

    @routes.CHANGE_COLUMN.handler
    async def change_column(
        self, reply: Reply, preview_id: int, sheet: int, wanted: Wanted, order: Order
    ) -> None:
        draft = await self._choose(reply, preview_id, ColumnQuestion(sheet, wanted))
        kept = order if wanted is Wanted.NAMES else None  # other dates have their own order
        await reply.update(await self._screen(reply, preview_id, draft, kept, sheet=sheet))

    @routes.SHEET.handler
    async def turn_to_sheet(self, reply: Reply, preview_id: int, order: Order) -> None:
        draft = await self._draft(reply, preview_id)
        if reply.values not in ([str(number)] for number in range(len(draft.sheets))):
            raise Outdated
        await reply.update(
            await self._screen(reply, preview_id, draft, order, sheet=int(reply.values[0]))
        )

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

    async def _choose(self, reply: Reply, preview_id: int, which: ColumnQuestion) -> Draft:
        draft = await self._draft(reply, preview_id)
        try:
            draft = draft.answered(which, int(reply.values[0]))
        except (IndexError, ValueError):
            raise Outdated from None
        packed = await asyncio.to_thread(previews.pack, draft)
        async with self._database.write() as session:
            await previews.replace(session, preview_id, packed)
        return draft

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
        self,
        reply: Reply,
        preview_id: int,
        draft: Draft,
        order: Order | None = None,
        page: int = 0,
        sheet: int = 0,
    ) -> Screen:
        if question := draft.question:
            return question_screen(preview_id, draft, question, reply.language)
        result = await asyncio.to_thread(outcome, draft, order)
        async with self._database.read() as session:
            listed = await lists.entries(session, reply.user_id)
        return preview_screen(preview_id, draft, result, listed, page, reply.language, sheet)
