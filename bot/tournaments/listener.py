"""All that tournaments know of whatever shows them, and gives their tables somewhere to play."""

from collections.abc import Sequence
from typing import Protocol

from bot.tournaments.tournament import Tournament


class TryLater(Exception):
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class ChannelGone(Exception):
    """The tournament's own."""


class ThreadGone(Exception):
    pass


class TournamentListener(Protocol):
    """A table is named by its place in the latest stage. Each request can raise `TryLater`."""

    def changed(self, tournament_id: int) -> None:
        """Take note of a stored change, without waiting."""

    def ended(self, tournament_id: int) -> None:
        """Its tables have closed. This is repeated at each start until the end has been posted."""

    async def open_thread(self, tournament: Tournament, index: int) -> int:
        """Give a thread newer than the table's last, or raise `ChannelGone`.

        One that was made just before a crash is given again.
        """

    async def call_players(self, tournament: Tournament, index: int) -> None:
        """Mention a table's players or its substitutes in its thread, or raise `ThreadGone`."""

    async def announce_hold(self, tournament: Tournament) -> None:
        """Mention the players and the organiser in the tournament's channel."""

    async def departed(self, guild_id: int, user_ids: Sequence[int]) -> set[int]:
        """Those of the users who are known to have left the server. This never raises."""

    def is_reachable(self, guild_id: int) -> bool:
        """Whether the server's members can use the bot at present."""
