"""The buttons with which its creator or a manager changes a theme."""

from bot.discord_ui.handlers import Handlers
from bot.discord_ui.kit.forms import open_form, typed
from bot.discord_ui.kit.reply import Reply, in_words
from bot.discord_ui.kit.screen import Button
from bot.discord_ui.rosters import forms
from bot.discord_ui.rosters.forms import EditRoutes
from bot.discord_ui.rosters.previewer import Previewer
from bot.discord_ui.rosters.themes import access, routes, screens
from bot.discord_ui.rosters.themes.editor import ThemeEditor
from bot.league import themes
from bot.rosters.faults import BadEntry, Reason, Refused
from bot.rosters.previews import ForTheme
from bot.rosters.typed import typed_birthday
from bot.storage.database import Database


class ThemeEditHandlers(Handlers):
    def __init__(self, database: Database, previewer: Previewer, editor: ThemeEditor) -> None:
        super().__init__(database)
        self._previewer, self._editor = previewer, editor

    @routes.ADD.handler
    async def open_paste(self, reply: Reply, theme_id: int) -> None:
        await forms.open_paste(reply, routes.ADDED(theme_id), routes.ADD(theme_id))

    @routes.ADDED.handler
    async def pasted(self, reply: Reply, theme_id: int) -> None:
        async with self._database.read() as session:
            theme = await access.editable(session, reply, theme_id)
        await self._previewer.offer_paste(reply, ForTheme(reply.guild_id, theme.name, theme_id))

    @routes.RENAME.handler
    async def open_rename(self, reply: Reply, theme_id: int) -> None:
        _ = reply.language
        async with self._database.read() as session:
            theme = await access.editable(session, reply, theme_id)
        form = screens.name_form(routes.RENAMED(theme_id), theme.name, _)
        await open_form(reply, form, Button(_("Rename"), routes.RENAME(theme_id)))

    @routes.RENAMED.handler
    async def renamed(self, reply: Reply, theme_id: int) -> None:
        _, name = reply.language, access.as_name(typed(reply, "name"), reply.language)
        async with self._editor.changing(reply, theme_id) as session:
            await access.check_name_is_free(session, reply, name, theme_id)
            await themes.rename(session, theme_id, name)
        await self._editor.show(reply, theme_id, 0, _("Saved."))

    @routes.CHOOSE_ENTRY.handler
    async def choose_entry(self, reply: Reply, theme_id: int, page: int) -> None:
        async with self._database.read() as session:
            await access.editable(session, reply, theme_id)
            entries = await themes.entries(session, theme_id)
        entry = next((one for one in entries if [str(one.id)] == reply.values), None)
        if entry is None:
            raise Refused(Reason.NOT_IN_THEME)
        await reply.update(screens.entry_screen(theme_id, page, entry, reply.language))

    @routes.EDIT.handler
    async def open_edit(self, reply: Reply, theme_id: int, page: int, entry_id: int) -> None:
        await forms.open_edit_again(reply, _edit_routes(theme_id, page, entry_id))

    @routes.EDITED.handler
    async def edited(self, reply: Reply, theme_id: int, page: int, entry_id: int) -> None:
        _, name, date = reply.language, typed(reply, "name"), typed(reply, "birthday")
        try:
            birthday = typed_birthday(name, date)
            async with self._editor.changing(reply, theme_id) as session:
                await themes.edit(session, theme_id, entry_id, birthday)
        except (BadEntry, Refused) as error:
            ids = _edit_routes(theme_id, page, entry_id)
            await reply.privately(forms.typed_screen(ids, name, date, in_words(error, _), _))
        else:
            await self._editor.show(reply, theme_id, page, _("Saved."))

    @routes.REMOVE.handler
    async def remove(self, reply: Reply, theme_id: int, page: int, entry_id: int) -> None:
        _ = reply.language
        async with self._editor.changing(reply, theme_id) as session:
            await themes.remove(session, theme_id, entry_id)
        await self._editor.show(reply, theme_id, page, _("Removed."))


def _edit_routes(*parts: *tuple[int, int, int]) -> EditRoutes:
    return EditRoutes(routes.EDITED(*parts), routes.EDIT(*parts))
