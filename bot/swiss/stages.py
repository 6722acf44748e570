"""A tournament's stages as they are stored: who sat at each table, and how the table ended."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True, slots=True)
class TableResult:
    points: tuple[int, ...]
    """Each seat's points, including the computers' seats."""
    forfeits: tuple[int, ...] = ()
    missed: tuple[int, ...] = ()
    """The forfeited seats whose players never made a move."""
    played_out: tuple[int, ...] = ()
    """The seats whose players made a move, and were there at the end."""

    @property
    def has_anyone_moved(self) -> bool:
        return bool(self.played_out) or len(self.forfeits) > len(self.missed)


@dataclass(frozen=True, slots=True)
class StageTable:
    players: tuple[int, ...]
    """Entrants' numbers, by seat. Any computers take the seats after the entrants."""
    computers: int = 0
    id: int | None = None
    """The id of the table and its match. It is the first thread's id, stored before opening."""
    thread_id: int | None = None
    was_opened: bool = False
    were_players_called: bool = False
    result: TableResult | None = None
    is_voided: bool = False
    """Whether the standings leave this table out."""
    substitutes_to_call: tuple[int, ...] = ()
    """The entrants who have been offered a seat in the final, and have yet to be mentioned."""
    thread_lost_at: datetime | None = None
    """When the table began to wait for a thread. The stage is extended by the wait."""


@dataclass(frozen=True, slots=True)
class Stage:
    tables: tuple[StageTable, ...]
    is_final: bool = False
    ends_at: datetime | None = None
    """After this, each table ends with its current round. None until every table has opened."""
    contenders: tuple[int, ...] = ()
    """Only for the final: the entrants who were still in the tournament when it was seated."""


def was_seated(stages: Iterable[Stage], number: int | None) -> bool:
    """Whether the entrant with this number has been given a seat at any table."""
    return any(number in table.players for stage in stages for table in stage.tables)
