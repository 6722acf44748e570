"""Paste and import: read, ask if need be, preview, and only then add."""

import asyncio

import discord
from discord import app_commands

from bot.discord_ui.handlers import Handlers
from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.kit.screen import screen
from bot.discord_ui.kit.tree import command
from bot.discord_ui.rosters import forms, routes
from bot.discord_ui.rosters.list_screens import changed_screen
from bot.discord_ui.rosters.previewer import ENCODING_CHOICES, Preview, Previewer
from bot.discord_ui.rosters.themes.editor import ThemeEditor
from bot.discord_ui.routes import ADD_BIRTHDAYS
from bot.locales import N_
from bot.rosters import lists, previews
from bot.rosters.dates import Order
from bot.rosters.reading.draft import ColumnKind, ColumnQuestion
from bot.rosters.reading.outcome import outcome
from bot.storage.database import Database


class ImportHandlers(Handlers):
    def __init__(self, database: Database, previewer: Previewer, editor: ThemeEditor) -> None:
        super().__init__(database)
        self._previewer, self._editor = previewer, editor

    @command(N_("Add many birthdays by typing or pasting lines"))
    async def paste(self, reply: Reply) -> None:
        await self.open_paste(reply)

    @ADD_BIRTHDAYS.handler
    async def open_paste(self, reply: Reply) -> None:
        await forms.open_paste(reply, routes.PASTED(), ADD_BIRTHDAYS())

    @routes.PASTED.handler
    async def pasted(self, reply: Reply) -> None:
        await self._previewer.offer_paste(reply)

    @command(N_("Add birthdays from a file"), name="import")
    @app_commands.describe(
        file=N_("Text, CSV, TSV, Excel (.xlsx), JSON, YAML or a calendar (.ics)"),
        encoding=N_("Only if the names came out garbled"),
    )
    @app_commands.choices(encoding=ENCODING_CHOICES)
    async def import_(
        self, reply: Reply, file: discord.Attachment, encoding: str | None = None
    ) -> None:
        await self._previewer.offer_file(reply, file, encoding)

    @routes.COLUMN.handler
    async def answer(self, reply: Reply, preview_id: int, sheet: int, wanted: ColumnKind) -> None:
        preview = await self._choose(reply, preview_id, ColumnQuestion(sheet, wanted))
        await reply.update(await self._previewer.screen(reply, preview))

    @routes.CHANGE_COLUMN.handler
    async def change_column(
        self, reply: Reply, preview_id: int, sheet: int, wanted: ColumnKind, order: Order
    ) -> None:
        preview = await self._choose(reply, preview_id, ColumnQuestion(sheet, wanted))
        kept = order if wanted is ColumnKind.NAMES else None  # other dates have their own order
        await reply.update(await self._previewer.screen(reply, preview, kept, sheet=sheet))

    @routes.SHEET.handler
    async def turn_to_sheet(self, reply: Reply, preview_id: int, order: Order) -> None:
        preview = await self._previewer.load(reply, preview_id)
        if reply.values not in ([str(number)] for number in range(len(preview.draft.sheets))):
            raise Outdated
        sheet = int(reply.values[0])
        await reply.update(await self._previewer.screen(reply, preview, order, sheet=sheet))

    @routes.PREVIEW.handler
    async def preview(self, reply: Reply, preview_id: int, order: Order, page: int) -> None:
        preview = await self._previewer.load(reply, preview_id)
        await reply.update(await self._previewer.screen(reply, preview, order, page))

    @routes.IMPORT.handler
    async def confirm(self, reply: Reply, preview_id: int, order: Order) -> None:
        _, preview = reply.language, await self._previewer.load(reply, preview_id)
        if preview.draft.question:
            raise Outdated
        result = await asyncio.to_thread(outcome, preview.draft, order)
        if preview.theme:
            await self._editor.import_preview(reply, preview_id, preview.theme, result.birthdays)
            return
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

    async def _choose(self, reply: Reply, preview_id: int, which: ColumnQuestion) -> Preview:
        preview = await self._previewer.load(reply, preview_id)
        try:
            draft = preview.draft.answered(which, int(reply.values[0]))
        except (IndexError, ValueError):
            raise Outdated from None
        packed = await asyncio.to_thread(previews.pack, draft)
        async with self._database.write() as session:
            await previews.replace(session, preview_id, packed)
        return preview._replace(draft=draft)
