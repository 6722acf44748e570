"""The commands and buttons of `/toyon theme`."""

import discord
from discord import Interaction, app_commands

from bot.discord_ui.handlers import Handlers
from bot.discord_ui.kit.inputs import open_form, typed
from bot.discord_ui.kit.reply import Problem, Reply
from bot.discord_ui.kit.router import Outdated, escaped
from bot.discord_ui.kit.screen import Button, Download, screen
from bot.discord_ui.kit.tree import command
from bot.discord_ui.rosters.editor import Editor, Place
from bot.discord_ui.rosters.importing import ENCODING_CHOICES, Importer, open_paste_form
from bot.discord_ui.rosters.themes import access, screens
from bot.discord_ui.rosters.themes.changes import ThemeChanges
from bot.discord_ui.themes import chosen_id, suggest_themes, theme_title, typed_theme
from bot.league import themes
from bot.league.mod_log import Action
from bot.league.servers import server_settings
from bot.league.themes import all_themes, delete_theme
from bot.locales import N_
from bot.rosters import lists
from bot.rosters.export import export
from bot.rosters.faults import Reason, Refused
from bot.rosters.lists import Entry
from bot.rosters.previews import ForTheme
from bot.rosters.reading.draft import Draft
from bot.storage.database import Database


class ThemeHandlers(Handlers):
    def __init__(
        self, database: Database, importer: Importer, changes: ThemeChanges, editor: Editor
    ) -> None:
        super().__init__(database)
        self._importer, self._themes, self._editor = importer, changes, editor

    @command(N_("Make a list of birthdays for this server to play with"))
    @app_commands.describe(
        name=N_("What to call the theme"),
        file=N_("Leave it out to paste lines, or to use your own list"),
        encoding=N_("Only if the names came out garbled"),
    )
    @app_commands.choices(encoding=ENCODING_CHOICES)
    async def create(
        self,
        reply: Reply,
        name: str,
        file: discord.Attachment | None = None,
        encoding: str | None = None,
    ) -> None:
        target = await self._themes.target(reply, name)
        if file:
            await self._importer.offer_file(reply, file, encoding, target)
            return
        async with self._database.read() as session:
            listed = len(await lists.entries(session, reply.user_id))
        await reply.privately(
            screens.sources_screen(target.name, listed, target.replaces, reply.language)
        )

    @screens.PASTE_NEW.handler
    async def open_paste(self, reply: Reply, name: str) -> None:
        await open_paste_form(
            reply, screens.PASTED_NEW(escaped(name)), screens.PASTE_NEW(escaped(name))
        )

    @screens.PASTED_NEW.handler
    async def pasted(self, reply: Reply, name: str) -> None:
        await self._importer.offer_paste(reply, await self._themes.target(reply, name))

    @screens.FROM_LIST.handler
    async def from_list(self, reply: Reply, name: str) -> None:
        target = await self._themes.target(reply, name)
        async with self._database.read() as session:
            entries = await lists.entries(session, reply.user_id)
        await self._importer.offer(reply, Draft.of([entry.birthday for entry in entries]), target)

    @command(N_("See this server's themes"), name="list")
    async def list_(self, reply: Reply) -> None:
        await self.show_list(reply, 0)

    @screens.LIST.handler
    async def show_list(self, reply: Reply, page: int) -> None:
        async with self._database.read() as session:
            themes = await all_themes(session, reply.guild_id)
            season_id = (await server_settings(session, reply.guild_id)).season_theme_id
        await reply.update(screens.list_screen(themes, season_id, page, reply.language))

    @command(N_("See a theme's birthdays, and export or edit it"))
    @app_commands.describe(name=N_("Which theme"))
    async def show(self, reply: Reply, name: str) -> None:
        await self._themes.show(reply, await self._meant(reply, name), 0)

    @screens.OPEN.handler
    async def open_theme(self, reply: Reply) -> None:
        if (theme_id := chosen_id(reply.values)) is None:
            raise Outdated
        await self._themes.show(reply, theme_id, 0)

    @screens.SHOW.handler
    async def turn_page(self, reply: Reply, theme_id: int, page: int) -> None:
        await self._themes.show(reply, theme_id, page)

    @screens.EXPORT.handler
    async def export(self, reply: Reply, theme_id: int) -> None:
        _ = reply.language
        if not reply.may_attach:
            raise Problem(_("I need the Attach Files permission in this channel to send a theme."))
        async with self._database.read() as session:
            shown = await access.contents(session, reply, theme_id)
        file = Download("theme.csv", export(entry.birthday for entry in shown.entries))
        how = _("`/toyon theme create` and `/toyon roster import` read this file back.")
        await reply.privately(screen(theme_title(shown.theme, _), how, file))

    @command(N_("Delete a theme, after asking"))
    @app_commands.describe(name=N_("Which theme"))
    async def delete(self, reply: Reply, name: str) -> None:
        await self.ask_delete(reply, await self._meant(reply, name))

    @screens.ASK_DELETE.handler
    async def ask_delete(self, reply: Reply, theme_id: int) -> None:
        async with self._database.read() as session:
            await access.editable(session, reply, theme_id)
            shown = await access.contents(session, reply, theme_id)
        await reply.update(screens.delete_screen(shown, reply.language))

    @screens.DELETE.handler
    async def confirm_delete(self, reply: Reply, theme_id: int) -> None:
        _ = reply.language
        deleting = self._themes.changing(reply, theme_id, Action.DELETE_THEME)
        async with deleting as (session, _author_id):
            await delete_theme(session, theme_id)
        await reply.update(screen(_("The theme has been deleted.")))

    @show.autocomplete("name")
    @delete.autocomplete("name")
    async def names(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await suggest_themes(self._database, interaction, typed)

    @screens.ADD.handler
    async def open_paste_to_add(self, reply: Reply, theme_id: int) -> None:
        await open_paste_form(reply, screens.ADDED(theme_id), screens.ADD(theme_id))

    @screens.ADDED.handler
    async def pasted_to_add(self, reply: Reply, theme_id: int) -> None:
        async with self._database.read() as session:
            theme = await access.editable(session, reply, theme_id)
        await self._importer.offer_paste(
            reply, ForTheme(reply.guild_id, theme.typed_name, theme_id)
        )

    @screens.RENAME.handler
    async def open_rename(self, reply: Reply, theme_id: int) -> None:
        _ = reply.language
        async with self._database.read() as session:
            theme = await access.editable(session, reply, theme_id)
        form = screens.name_form(screens.RENAMED(theme_id), theme.typed_name, _)
        await open_form(reply, form, Button(_("Rename"), screens.RENAME(theme_id)))

    @screens.RENAMED.handler
    async def renamed(self, reply: Reply, theme_id: int) -> None:
        _, name = reply.language, access.as_name(typed(reply, "name"), reply.language)
        async with self._themes.changing(reply, theme_id) as (session, _author_id):
            await access.check_name_is_free(session, reply, name, theme_id)
            await themes.rename(session, theme_id, name)
        await self._themes.show(reply, theme_id, 0, _("Saved."))

    @screens.CHOOSE_ENTRY.handler
    async def choose_entry(self, reply: Reply, theme_id: int, page: int) -> None:
        entry = await self._entry(reply, theme_id, chosen_id(reply.values))
        await reply.update(screens.entry_screen(theme_id, page, entry, reply.language))

    @screens.EDIT.handler
    async def edit(self, reply: Reply, theme_id: int, page: int, entry_id: int) -> None:
        entry = await self._entry(reply, theme_id, entry_id)
        await self._editor.edit(reply, Place(theme_id, page), entry)

    @screens.REMOVE.handler
    async def remove(self, reply: Reply, theme_id: int, page: int, entry_id: int) -> None:
        await self._editor.remove(reply, Place(theme_id, page), {entry_id})

    async def _entry(self, reply: Reply, theme_id: int, entry_id: int | None) -> Entry:
        async with self._database.read() as session:
            await access.editable(session, reply, theme_id)
            entries = await themes.entries(session, theme_id)
        if entry := next((one for one in entries if one.id == entry_id), None):
            return entry
        raise Refused(Reason.NOT_IN_THEME)

    async def _meant(self, reply: Reply, typed: str) -> int:
        async with self._database.read() as session:
            return typed_theme(await all_themes(session, reply.guild_id), typed, reply.language).id
