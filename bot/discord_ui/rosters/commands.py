"""`/toyon roster`."""

from typing import Any

import discord
from discord import app_commands

from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.tree import command
from bot.discord_ui.rosters.import_handlers import ImportHandlers
from bot.discord_ui.rosters.list_handlers import ListHandlers
from bot.discord_ui.rosters.routes import Purpose
from bot.discord_ui.rosters.search_handlers import SearchHandlers
from bot.locales import N_, language

Interaction = discord.Interaction[Any]


class RosterCommands(app_commands.Group):
    def __init__(
        self, listing: ListHandlers, searching: SearchHandlers, importing: ImportHandlers
    ) -> None:
        super().__init__(name="roster", description=N_("Your private list of birthdays"))
        self._listing, self._searching, self._importing = listing, searching, importing

    @command(N_("Add one birthday to your list"))
    @app_commands.describe(
        name=N_("A character or a person"), birthday=N_("Such as 2/3, Feb 3 or 2月3日")
    )
    async def add(self, reply: Reply, name: str, birthday: str) -> None:
        await self._listing.add(reply, name, birthday)

    @command(N_("Add many birthdays by typing or pasting lines"))
    async def paste(self, reply: Reply) -> None:
        await self._importing.paste(reply)

    @command(N_("Add birthdays from a file"), name="import")
    @app_commands.describe(file=N_("Text, CSV, TSV, Excel (.xlsx) or a calendar (.ics)"))
    async def import_(self, reply: Reply, file: discord.Attachment) -> None:
        await self._importing.file(reply, file)

    @command(N_("Show your list, with spellings and wins"), name="list")
    async def list_(self, reply: Reply) -> None:
        await self._listing.show_list(reply, 0)

    @command(N_("Choose the 15 birthdays that you play with"))
    async def pick(self, reply: Reply) -> None:
        await self._searching.find(reply, Purpose.PICK, 0, "")

    @command(N_("Change a name or a date on your list"))
    @app_commands.describe(name=N_("Who. Leave it out to choose from a menu"))
    async def edit(self, reply: Reply, name: str | None = None) -> None:
        await self._searching.start(reply, Purpose.EDIT, name)

    @command(N_("Remove a birthday from your list"))
    @app_commands.describe(name=N_("Who. Leave it out to choose from a menu"))
    async def remove(self, reply: Reply, name: str | None = None) -> None:
        await self._searching.start(reply, Purpose.REMOVE, name)

    @edit.autocomplete("name")
    @remove.autocomplete("name")
    async def _names(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        _ = language(interaction.locale.value)
        return await self._searching.suggestions(interaction.user.id, typed, _)

    @command(N_("Download your list as a CSV file"))
    async def export(self, reply: Reply) -> None:
        await self._listing.export(reply)

    @command(N_("Post your 15 in play for everyone here to see"))
    async def share(self, reply: Reply) -> None:
        await self._listing.share(reply)

    @command(N_("Empty your list, after asking"))
    async def clear(self, reply: Reply) -> None:
        await self._listing.ask_to_clear(reply)
