"""The options that every game's `start` command has."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeVar

from discord import app_commands

from bot.computer.levels import Level
from bot.discord_ui.handlers import Handlers
from bot.discord_ui.kit.reply import Reply
from bot.locales import N_
from bot.storage.database import Database
from bot.tables.terms import Clock, Pace

Command = TypeVar("Command")


class StartOptions(NamedTuple):
    """The options of a `start` command, as Discord sends them."""

    options: dict[str, int]
    """The options that belong to the game, such as its number of rounds."""
    computers: int
    level: str
    clock: str | None
    pace: str | None
    rated: bool | None
    theme: str | None = None


OpenLobby = Callable[[Reply, StartOptions], Awaitable[None]]

LEVELS = {Level.EASY: N_("easy"), Level.NORMAL: N_("normal"), Level.HARD: N_("hard")}
CLOCKS = {
    Clock.FAST: N_("fast: 30 seconds a turn"),
    Clock.NORMAL: N_("normal: 90 seconds a turn"),
    Clock.SLOW: N_("slow: 12 hours a turn"),
}
PACES = {
    Pace.RELAXED: N_("relaxed: computers move one at a time"),
    Pace.QUICK: N_("quick: computers' moves come all at once"),
}


class StartHandlers(Handlers):
    """Each game has a subclass, which declares that game's `start` command."""

    def __init__(self, database: Database, open_lobby: OpenLobby) -> None:
        super().__init__(database)
        self._open_lobby = open_lobby


def with_shared_options(command: Command) -> Command:
    """Add the descriptions and choices of the options that all games have."""
    app_commands.describe(
        computers=N_("How many computer players to seat"),
        level=N_("How well the computers play (normal unless set)"),
        clock=N_("How long each turn may take"),
        pace=N_("How fast computers move (quick if you play alone)"),
        rated=N_("False for a casual match, which no leaderboard counts"),
    )(command)
    app_commands.choices(
        level=[app_commands.Choice(name=name, value=level.value) for level, name in LEVELS.items()],
        clock=[app_commands.Choice(name=name, value=clock.value) for clock, name in CLOCKS.items()],
        pace=[app_commands.Choice(name=name, value=pace.value) for pace, name in PACES.items()],
    )(command)
    return command
