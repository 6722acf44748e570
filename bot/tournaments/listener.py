"""What a tournament needs from Discord: its message, its threads, and mentions of its players."""

from collections.abc import Sequence
from typing import Protocol

from bot.tournaments.tournament import Tournament


class TryLater(Exception):
    """The request cannot be made yet. Ask again after this many seconds."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class ChannelGone(Exception):
    """The tournament's channel has been deleted."""


class ThreadGone(Exception):
    """A table's thread has been deleted."""


class TournamentListener(Protocol):
    """A table is named by its index in the latest stage. Any request can raise `TryLater`."""

    def changed(self, tournament_id: int) -> None:
        """Take note of a stored change, without waiting."""

    def ended(self, tournament_id: int) -> None:
        """The last table has closed. Each restart calls this again until the end is posted."""

    async def open_thread(self, tournament: Tournament, index: int) -> int:
        """Give a thread that is newer than the table's previous thread, or raise `ChannelGone`.

        A thread that was made just before a crash is reused.
        """

    async def call_players(self, tournament: Tournament, index: int) -> None:
        """Mention a table's players or its substitutes in its thread, or raise `ThreadGone`."""

    async def announce_hold(self, tournament: Tournament) -> None:
        """Mention the players and the organiser in the tournament's channel."""

    async def departed(self, guild_id: int, user_ids: Sequence[int]) -> set[int]:
        """Which of these users are known to have left the server. This never raises."""

    def is_reachable(self, guild_id: int) -> bool:
        """Whether the server's members can use the bot at present."""
