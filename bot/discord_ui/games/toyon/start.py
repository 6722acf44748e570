"""`/toyon start`."""

from typing import Any, Literal

from discord import app_commands

from bot.computer.levels import Level
from bot.discord_ui.games.terms import OpenLobby, with_shared_options
from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.tree import command
from bot.locales import N_


def start_command(open_lobby: OpenLobby) -> app_commands.Command[Any, ..., None]:
    @command(N_("Open a table of Toyon in this channel"))
    @app_commands.describe(target=N_("The points that end the match (15 unless set)"))
    @with_shared_options
    async def start(
        reply: Reply,
        target: Literal[5, 10, 15] = 15,
        computers: app_commands.Range[int, 0, 5] = 0,
        level: str = Level.NORMAL.value,
        clock: str | None = None,
    ) -> None:
        await open_lobby(reply, {"target": target}, computers, level, clock)

    return start
