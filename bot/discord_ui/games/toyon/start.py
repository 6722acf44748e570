"""`/toyon start`."""

from typing import Literal

from discord import Interaction, app_commands

from bot.computer.levels import Level
from bot.discord_ui.games.terms import StartHandlers, StartOptions, with_shared_options
from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.tree import command
from bot.discord_ui.themes import suggest_themes
from bot.locales import N_


class ToyonStart(StartHandlers):
    @command(N_("Play Toyon: a table in this channel, or alone in a DM"))
    @app_commands.describe(
        target=N_("The points that end the match (15 unless set)"),
        theme=N_("Deal everyone's birthdays from a shared list"),
    )
    @with_shared_options
    async def start(
        self,
        reply: Reply,
        target: Literal[5, 10, 15] = 15,
        computers: app_commands.Range[int, 0, 5] = 0,
        level: str = Level.NORMAL.value,
        clock: str | None = None,
        pace: str | None = None,
        rated: bool | None = None,
        theme: str | None = None,
    ) -> None:
        request = StartOptions({"target": target}, computers, level, clock, pace, rated, theme)
        await self._open_lobby(reply, request)

    @start.autocomplete("theme")
    async def themes(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await suggest_themes(self._database, interaction, typed, own_lists=True)
