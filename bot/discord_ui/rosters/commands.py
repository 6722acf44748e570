"""`/toyon roster`."""

from typing import Any

import discord
from discord import app_commands

from bot.discord_ui.kit.reply import Reply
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

    @app_commands.command(description=N_("Add one birthday to your list"))
    @app_commands.describe(
        name=N_("A character or a person"), birthday=N_("Such as 2/3, Feb 3 or 2月3日")
    )
    async def add(self, interaction: Interaction, name: str, birthday: str) -> None:
        await self._listing.add(Reply.to(interaction), name, birthday)

    @app_commands.command(description=N_("Add many birthdays by typing or pasting lines"))
    async def paste(self, interaction: Interaction) -> None:
        await self._importing.paste(Reply.to(interaction))

    @app_commands.command(name="import", description=N_("Add birthdays from a file"))
    @app_commands.describe(file=N_("Text, CSV, TSV, Excel (.xlsx) or a calendar (.ics)"))
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        await self._importing.file(Reply.to(interaction), file)

    @app_commands.command(name="list", description=N_("Show your list, with spellings and wins"))
    async def list_(self, interaction: Interaction) -> None:
        await self._listing.show_list(Reply.to(interaction), 0)

    @app_commands.command(description=N_("Choose the 15 birthdays that you play with"))
    async def pick(self, interaction: Interaction) -> None:
        await self._searching.find(Reply.to(interaction), Purpose.PICK, 0, "")

    @app_commands.command(description=N_("Change a name or a date on your list"))
    @app_commands.describe(name=N_("Who. Leave it out to choose from a menu"))
    async def edit(self, interaction: Interaction, name: str | None = None) -> None:
        await self._searching.start(Reply.to(interaction), Purpose.EDIT, name)

    @app_commands.command(description=N_("Remove a birthday from your list"))
    @app_commands.describe(name=N_("Who. Leave it out to choose from a menu"))
    async def remove(self, interaction: Interaction, name: str | None = None) -> None:
        await self._searching.start(Reply.to(interaction), Purpose.REMOVE, name)

    @edit.autocomplete("name")
    @remove.autocomplete("name")
    async def _names(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        _ = language(interaction.locale.value)
        return await self._searching.suggestions(interaction.user.id, typed, _)

    @app_commands.command(description=N_("Download your list as a CSV file"))
    async def export(self, interaction: Interaction) -> None:
        await self._listing.export(Reply.to(interaction))

    @app_commands.command(description=N_("Post your 15 in play for everyone here to see"))
    async def share(self, interaction: Interaction) -> None:
        await self._listing.share(Reply.to(interaction))

    @app_commands.command(description=N_("Empty your list, after asking"))
    async def clear(self, interaction: Interaction) -> None:
        await self._listing.ask_to_clear(Reply.to(interaction))
