"""`/kinotake start`."""

from typing import Literal

from discord import app_commands

from bot.computer.levels import Level
from bot.discord_ui.games.terms import StartHandlers, StartOptions, with_shared_options
from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.tree import command
from bot.locales import N_


class KinotakeStart(StartHandlers):
    @command(N_("Play Kinotake: a table in this channel, or alone in a DM"))
    @app_commands.describe(
        rounds=N_("How many rounds to play (3 unless set)"),
        deal=N_("Cards dealt to each player: 22, or 17 for a quicker round"),
    )
    @with_shared_options
    async def start(
        self,
        reply: Reply,
        rounds: app_commands.Range[int, 1, 10] = 3,
        deal: Literal[22, 17] = 22,
        computers: app_commands.Range[int, 0, 2] = 0,
        level: str = Level.NORMAL.value,
        clock: str | None = None,
        pace: str | None = None,
        rated: bool | None = None,
    ) -> None:
        options = {"rounds": rounds, "deal": deal}
        await self._open_lobby(reply, StartOptions(options, computers, level, clock, pace, rated))
