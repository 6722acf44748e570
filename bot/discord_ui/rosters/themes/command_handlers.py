"""The four commands, with the buttons that make a theme or look at one."""

import discord
from discord import Interaction, app_commands

from bot.discord_ui.handlers import Handlers
from bot.discord_ui.kit.reply import Problem, Reply
from bot.discord_ui.kit.router import Outdated, escaped
from bot.discord_ui.kit.screen import Download, screen
from bot.discord_ui.kit.tree import command
from bot.discord_ui.rosters import forms
from bot.discord_ui.rosters.previewer import ENCODING_CHOICES, Previewer
from bot.discord_ui.rosters.themes import access, routes, screens
from bot.discord_ui.rosters.themes.contents import contents
from bot.discord_ui.rosters.themes.editor import ThemeEditor
from bot.discord_ui.themes import chosen_id, suggest_themes, theme_title, typed_theme
from bot.league.mod_log import Action
from bot.league.servers import server_settings
from bot.league.themes import all_themes, delete_theme
from bot.locales import N_
from bot.rosters import lists
from bot.rosters.export import export
from bot.rosters.reading.draft import Draft
from bot.storage.database import Database


class ThemeCommandHandlers(Handlers):
    def __init__(self, database: Database, previewer: Previewer, editor: ThemeEditor) -> None:
        super().__init__(database)
        self._previewer, self._editor = previewer, editor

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
        target = await self._editor.target(reply, name)
        if file:
            await self._previewer.offer_file(reply, file, encoding, target)
            return
        async with self._database.read() as session:
            listed = len(await lists.entries(session, reply.user_id))
        await reply.privately(
            screens.sources_screen(target.name, listed, target.replaces, reply.language)
        )

    @routes.PASTE_NEW.handler
    async def open_paste(self, reply: Reply, name: str) -> None:
        await forms.open_paste(
            reply, routes.PASTED_NEW(escaped(name)), routes.PASTE_NEW(escaped(name))
        )

    @routes.PASTED_NEW.handler
    async def pasted(self, reply: Reply, name: str) -> None:
        await self._previewer.offer_paste(reply, await self._editor.target(reply, name))

    @routes.FROM_LIST.handler
    async def from_list(self, reply: Reply, name: str) -> None:
        target = await self._editor.target(reply, name)
        async with self._database.read() as session:
            entries = await lists.entries(session, reply.user_id)
        await self._previewer.offer(reply, Draft.of([entry.birthday for entry in entries]), target)

    @command(N_("See this server's themes"), name="list")
    async def list_(self, reply: Reply) -> None:
        await self.show_list(reply, 0)

    @routes.LIST.handler
    async def show_list(self, reply: Reply, page: int) -> None:
        async with self._database.read() as session:
            themes = await all_themes(session, reply.guild_id)
            season_id = (await server_settings(session, reply.guild_id)).season_theme_id
        await reply.update(screens.list_screen(themes, season_id, page, reply.language))

    @command(N_("See a theme's birthdays, and export or edit it"))
    @app_commands.describe(name=N_("Which theme"))
    async def show(self, reply: Reply, name: str) -> None:
        await self._editor.show(reply, await self._meant(reply, name), 0)

    @routes.OPEN.handler
    async def open_theme(self, reply: Reply) -> None:
        if (theme_id := chosen_id(reply.values)) is None:
            raise Outdated
        await self._editor.show(reply, theme_id, 0)

    @routes.SHOW.handler
    async def turn_page(self, reply: Reply, theme_id: int, page: int) -> None:
        await self._editor.show(reply, theme_id, page)

    @routes.EXPORT.handler
    async def export(self, reply: Reply, theme_id: int) -> None:
        _ = reply.language
        if not reply.may_attach:
            raise Problem(_("I need the Attach Files permission in this channel to send a theme."))
        async with self._database.read() as session:
            shown = await contents(session, reply, theme_id)
        file = Download("theme.csv", export(entry.birthday for entry in shown.entries))
        how = _("`/toyon theme create` and `/toyon roster import` read this file back.")
        await reply.privately(screen(theme_title(shown.theme, _), how, file))

    @command(N_("Delete a theme, after asking"))
    @app_commands.describe(name=N_("Which theme"))
    async def delete(self, reply: Reply, name: str) -> None:
        await self.ask_delete(reply, await self._meant(reply, name))

    @routes.ASK_DELETE.handler
    async def ask_delete(self, reply: Reply, theme_id: int) -> None:
        async with self._database.read() as session:
            await access.editable(session, reply, theme_id)
            shown = await contents(session, reply, theme_id)
        await reply.update(screens.delete_screen(shown, reply.language))

    @routes.DELETE.handler
    async def confirm_delete(self, reply: Reply, theme_id: int) -> None:
        _ = reply.language
        async with self._editor.changing(reply, theme_id, Action.DELETE_THEME) as session:
            await delete_theme(session, theme_id)
        await reply.update(screen(_("The theme has been deleted.")))

    @show.autocomplete("name")
    @delete.autocomplete("name")
    async def names(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await suggest_themes(self._database, interaction, typed)

    async def _meant(self, reply: Reply, typed: str) -> int:
        async with self._database.read() as session:
            return typed_theme(await all_themes(session, reply.guild_id), typed, reply.language).id
