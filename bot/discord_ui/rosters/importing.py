"""Importing a file or a paste: read it, ask which columns are meant, preview it, then add it."""

import asyncio
from typing import Any, NamedTuple

import discord
from discord import TextStyle, app_commands, ui
from discord.utils import utcnow

from bot.discord_ui.handlers import Handlers
from bot.discord_ui.kit import errors
from bot.discord_ui.kit.inputs import open_form, typed
from bot.discord_ui.kit.reply import Problem, Reply
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.kit.screen import Button, Screen, screen
from bot.discord_ui.kit.tree import command
from bot.discord_ui.rosters import routes
from bot.discord_ui.rosters.list_screens import changed_screen
from bot.discord_ui.rosters.preview_screens import preview_screen, question_screen
from bot.discord_ui.rosters.themes.changes import ThemeChanges
from bot.discord_ui.routes import ADD_BIRTHDAYS
from bot.jobs import Job
from bot.league import themes
from bot.locales import N_
from bot.rosters import lists, previews
from bot.rosters.dates import Order
from bot.rosters.previews import ForTheme
from bot.rosters.reading.draft import ColumnKind, ColumnQuestion, Draft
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


class Importer:
    """Makes and draws the stored previews, for both own lists and themes."""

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


class ImportHandlers(Handlers):
    def __init__(self, database: Database, importer: Importer, changes: ThemeChanges) -> None:
        super().__init__(database)
        self._importer, self._themes = importer, changes

    @command(N_("Add many birthdays by typing or pasting lines"))
    async def paste(self, reply: Reply) -> None:
        await self.open_paste(reply)

    @ADD_BIRTHDAYS.handler
    async def open_paste(self, reply: Reply) -> None:
        await open_paste_form(reply, routes.PASTED(), ADD_BIRTHDAYS())

    @routes.PASTED.handler
    async def pasted(self, reply: Reply) -> None:
        await self._importer.offer_paste(reply)

    @command(N_("Add birthdays from a file"), name="import")
    @app_commands.describe(
        file=N_("Text, CSV, TSV, Excel (.xlsx), JSON, YAML, a calendar (.ics) or contacts (.vcf)"),
        encoding=N_("Only if the names came out garbled"),
    )
    @app_commands.choices(encoding=ENCODING_CHOICES)
    async def import_(
        self, reply: Reply, file: discord.Attachment, encoding: str | None = None
    ) -> None:
        await self._importer.offer_file(reply, file, encoding)

    @routes.COLUMN.handler
    async def answer(self, reply: Reply, preview_id: int, sheet: int, wanted: ColumnKind) -> None:
        preview = await self._choose(reply, preview_id, ColumnQuestion(sheet, wanted))
        await reply.update(await self._importer.screen(reply, preview))

    @routes.CHANGE_COLUMN.handler
    async def change_column(
        self, reply: Reply, preview_id: int, sheet: int, wanted: ColumnKind, order: Order
    ) -> None:
        preview = await self._choose(reply, preview_id, ColumnQuestion(sheet, wanted))
        kept = order if wanted is ColumnKind.NAMES else None  # a new date column has a new order
        await reply.update(await self._importer.screen(reply, preview, kept, sheet=sheet))

    @routes.SHEET.handler
    async def turn_to_sheet(self, reply: Reply, preview_id: int, order: Order) -> None:
        preview = await self._importer.load(reply, preview_id)
        if reply.values not in ([str(number)] for number in range(len(preview.draft.sheets))):
            raise Outdated
        sheet = int(reply.values[0])
        await reply.update(await self._importer.screen(reply, preview, order, sheet=sheet))

    @routes.PREVIEW.handler
    async def preview(self, reply: Reply, preview_id: int, order: Order, page: int) -> None:
        preview = await self._importer.load(reply, preview_id)
        await reply.update(await self._importer.screen(reply, preview, order, page))

    @routes.IMPORT.handler
    async def confirm(self, reply: Reply, preview_id: int, order: Order) -> None:
        _, preview = reply.language, await self._importer.load(reply, preview_id)
        if preview.draft.question:
            raise Outdated
        result = await asyncio.to_thread(outcome, preview.draft, order)
        if preview.theme:
            await self._themes.import_preview(reply, preview_id, preview.theme, result.birthdays)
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
        preview = await self._importer.load(reply, preview_id)
        try:
            draft = preview.draft.answered(which, int(reply.values[0]))
        except (IndexError, ValueError):
            raise Outdated from None
        packed = await asyncio.to_thread(previews.pack, draft)
        async with self._database.write() as session:
            await previews.replace(session, preview_id, packed)
        return preview._replace(draft=draft)


async def open_paste_form(reply: Reply, submit: str, opener: str) -> None:
    _ = reply.language
    pasted: ui.TextInput[Any] = ui.TextInput(
        custom_id="lines",
        style=TextStyle.paragraph,
        placeholder=_("Hatsune Miku 8/31\nAugust 11, Ace\n2B - 1/7"),
    )
    form = ui.Modal(title=_("Add birthdays"), custom_id=submit).add_item(
        ui.Label(
            text=_("A name and a birthday on each line"),
            description=_(
                "Either may come first. You will see a preview before anything is added."
            ),
            component=pasted,
        )
    )
    await open_form(reply, form, Button(_("Add birthdays"), opener))
