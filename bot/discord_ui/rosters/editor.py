"""Editing and removing entries, and Undo, for both a user's own list and a theme."""

import asyncio
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from typing import Any, NamedTuple

from discord import ui
from discord.utils import utcnow
from sqlalchemy.ext.asyncio import AsyncSession

from bot.discord_ui.handlers import Handlers
from bot.discord_ui.kit.inputs import typed
from bot.discord_ui.kit.reply import Reply, in_words
from bot.discord_ui.kit.router import escaped
from bot.discord_ui.kit.screen import Button, row, screen
from bot.discord_ui.kit.text import clip, lines, plain, spelled_out, utf16_length
from bot.discord_ui.rosters import list_screens, routes
from bot.discord_ui.rosters.themes import screens as theme_screens
from bot.discord_ui.rosters.themes.changes import ThemeChanges
from bot.jobs import Job
from bot.league import themes
from bot.rosters import button_data, lists
from bot.rosters.button_data import Removed, Typed
from bot.rosters.faults import BadEntry, Refused
from bot.rosters.lists import Entry, newly_in_play
from bot.rosters.names import tidy
from bot.rosters.typed import typed_birthday
from bot.storage.database import Database, StorageError

_LONGEST_TYPED = 200
_LONGEST_ID = 100
_LONGEST_DATE_IN_ID = 40
_TIME_TO_READ_NAME = 0.5
"""Seconds. It is well within the time after which a reply is deferred."""


class Place(NamedTuple):
    """Which list is being edited. The ids of the editor's buttons begin with these values."""

    theme_id: int
    """0 for the list of whoever clicks."""
    page: int
    """The page of the theme to show afterwards."""


OWN_LIST = Place(0, 0)


class Editor(Handlers):
    def __init__(self, database: Database, changes: ThemeChanges, sweeper: Job) -> None:
        super().__init__(database)
        self._themes, self._sweeper = changes, sweeper

    async def edit(self, reply: Reply, place: Place, entry: Entry) -> None:
        date = spelled_out(entry.month, entry.day, reply.language)
        await self.open_form(reply, *place, entry.id, date, entry.name)

    async def remove(self, reply: Reply, place: Place, ids: Collection[int]) -> None:
        _, store = reply.language, themes if place.theme_id else lists
        async with self._changing(reply, place) as (session, list_id, owner_id):
            before = await store.entries(session, list_id)
            gone = await store.remove(session, list_id, ids)
            after = await store.entries(session, list_id)
            came_in = [] if place.theme_id else newly_in_play(before, after)
            successors = (entry.id for entry in came_in)
            removed = Removed(
                [entry.birthday for entry in gone],
                [next(successors, None) if entry.in_play else None for entry in gone],
            )
            data_id = await button_data.save(
                session, owner_id, removed, utcnow(), place.theme_id or None
            )
        self._sweeper.wake()
        undo = Button(_("Undo removal"), routes.PUT_BACK(*place, data_id), emoji="↩️")
        if place.theme_id:
            news = theme_screens.removed_news(removed.birthdays, _)
            await self._themes.show(reply, *place, news, undo)
        else:
            await reply.update(list_screens.removed_screen(gone, came_in, len(after), undo, _))

    @routes.PUT_BACK.handler
    async def put_back(self, reply: Reply, theme_id: int, page: int, data_id: int) -> None:
        _, store = reply.language, themes if theme_id else lists
        async with self._changing(reply, Place(theme_id, page)) as (session, list_id, owner_id):
            removed = await button_data.load(
                session, owner_id, Removed, data_id, utcnow(), theme_id or None
            )
            before = await store.entries(session, list_id)
            successors = dict(zip(removed.birthdays, removed.successors, strict=True))
            if theme_id:
                await themes.add(session, list_id, removed.birthdays, exactly=True)
            else:
                await lists.put_back(session, list_id, successors)
            after = await store.entries(session, list_id)
        if theme_id:
            page = theme_screens.page_of(removed.birthdays[0], after)
            news = theme_screens.put_back_news(removed.birthdays, _)
            await self._themes.show(reply, theme_id, page, news)
        else:
            went_out = newly_in_play(after, before)
            await reply.update(list_screens.put_back_screen(successors, went_out, len(after), _))

    @routes.EDIT_AGAIN.handler
    async def open_form(
        self, reply: Reply, theme_id: int, page: int, entry_id: int, date: str, name: str
    ) -> None:
        _, where = reply.language, (theme_id, page, entry_id)
        form = ui.Modal(title=_("Edit a birthday"), custom_id=routes.EDITED(*where))
        for field, label, text in (("name", _("Name"), name), ("birthday", _("Birthday"), date)):
            box: ui.TextInput[Any] = ui.TextInput(
                custom_id=field, default=text or None, max_length=_LONGEST_TYPED
            )
            form.add_item(ui.Label(text=label, component=box))
        if not await reply.form(form):
            why = _("Press the button to open the form.")
            await self._offer_form(reply, where, date, name, why)

    @routes.EDIT_LONG_NAME_AGAIN.handler
    async def open_form_with_stored_name(
        self, reply: Reply, theme_id: int, page: int, entry_id: int, date: str, data_id: int
    ) -> None:
        """A form cannot be deferred, so it opens without the name if the database is slow."""
        # The read has its own task, because cancelling a query could itself wait for the database.
        reading = asyncio.create_task(self._stored_name(reply.user_id, data_id))
        try:
            await asyncio.wait([reading], timeout=_TIME_TO_READ_NAME)
            name = reading.result() if reading.done() else ""
            await self.open_form(reply, theme_id, page, entry_id, date, name)
        finally:
            await asyncio.gather(reading, return_exceptions=True)

    async def _stored_name(self, user_id: int, data_id: int) -> str:
        try:
            async with self._database.read() as session:
                return (await button_data.load(session, user_id, Typed, data_id, utcnow())).name
        except StorageError:
            return ""

    @routes.EDITED.handler
    async def edited(self, reply: Reply, theme_id: int, page: int, entry_id: int) -> None:
        _, store = reply.language, themes if theme_id else lists
        name, date = typed(reply, "name"), typed(reply, "birthday")
        try:
            birthday = typed_birthday(name, date)
            async with self._changing(reply, Place(theme_id, page)) as (session, list_id, _owner):
                await store.edit(session, list_id, entry_id, birthday)
                after = await store.entries(session, list_id)
        except (BadEntry, Refused) as error:
            where = theme_id, page, entry_id
            await self._offer_form(reply, where, date, name, in_words(error, _))
            return
        if theme_id:
            await self._themes.show(reply, theme_id, page, _("Saved."))
        else:
            entry = next(entry for entry in after if entry.id == entry_id)
            news = lines(_("Changed to:"), list_screens.saved_text(entry, _))
            await reply.update(list_screens.changed_screen(news, len(after), _))

    async def _offer_form(
        self, reply: Reply, where: tuple[int, int, int], date: str, name: str, why: str | None
    ) -> None:
        """Show a button that opens the form with this text, as a form cannot answer a form.

        The date always travels in the `custom_id`, because it may hold a year, which is never
        stored. So does a name that fits, and the form then opens without a database read.
        """
        _ = reply.language
        name, date = (tidy(text)[:_LONGEST_TYPED] for text in (name, date))
        carried = escaped(clip(date, _LONGEST_DATE_IN_ID, utf16_length))
        again = routes.EDIT_AGAIN(*where, carried, escaped(name))
        if utf16_length(again) > _LONGEST_ID:
            async with self._database.write() as session:
                data_id = await button_data.save(session, reply.user_id, Typed(name), utcnow())
            self._sweeper.wake()
            again = routes.EDIT_LONG_NAME_AGAIN(*where, carried, data_id)
        shown = " · ".join(f"**{plain(text) or ' '}**" for text in (name, date))
        button = Button(_.within("birthdays", "Edit"), again, emoji="✏️")
        await reply.privately(screen(lines(shown, why), row(button)))

    @asynccontextmanager
    async def _changing(
        self, reply: Reply, place: Place
    ) -> AsyncIterator[tuple[AsyncSession, int, int]]:
        """A transaction, the id that the list is stored under, and the id of the list's owner."""
        if place.theme_id:
            async with self._themes.changing(reply, place.theme_id) as (session, author_id):
                yield session, place.theme_id, author_id
        else:
            async with self._database.write(erasing=True) as session:
                yield session, reply.user_id, reply.user_id
