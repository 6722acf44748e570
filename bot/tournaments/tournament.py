"""A tournament at one moment. Changes make a new one, which takes effect once it is stored."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from bot.league.tournaments import Entry
from bot.rules import GAMES
from bot.rules.seats import with_seat
from bot.swiss.sizes import TableSizes
from bot.tables.table import Terms, Venue

FEWEST_PLAYERS, MOST_PLAYERS = 4, 120
MOST_STAGES = 10
NAME_LENGTH = 40


class Phase(StrEnum):
    SIGN_UP = "sign_up"
    STAGE = "stage"
    BREAK = "break"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Cancellation(StrEnum):
    BY_ORGANISER = "by_organiser"
    NEVER_STARTED = "never_started"
    NOBODY_LEFT = "nobody_left"
    NO_CHANNEL = "no_channel"
    """It was deleted, or no thread could be opened in it for days."""
    NEVER_RESUMED = "never_resumed"


@dataclass(frozen=True, slots=True)
class Entrant:
    user_id: int
    """Negative for a user who has had their data deleted."""
    name: str
    entry: Entry = Entry.PLAYING
    is_excluded: bool = False
    """Whether a moderator has excluded them from the server's league at present."""


@dataclass(frozen=True, slots=True)
class TableResult:
    points: tuple[int, ...]
    """By seat, the computers' included."""
    forfeits: tuple[int, ...] = ()
    missed: tuple[int, ...] = ()
    """Those of the forfeited seats whose players never made a move."""
    played_out: tuple[int, ...] = ()
    """The seats whose players made a move, and were there at the end."""

    @property
    def has_anyone_moved(self) -> bool:
        return bool(self.played_out) or len(self.forfeits) > len(self.missed)


@dataclass(frozen=True, slots=True)
class StageTable:
    players: tuple[int, ...]
    """Entrants' numbers, by seat. Any computers sit after them."""
    computers: int = 0
    id: int | None = None
    """The table's and its match's. It is that of its first thread, and stored before it opens."""
    thread_id: int | None = None
    was_opened: bool = False
    were_players_called: bool = False
    result: TableResult | None = None
    is_voided: bool = False
    """Whether the standings leave it out."""
    substitutes_to_call: tuple[int, ...] = ()
    """The entrants who have been offered a seat in the final, and have yet to be mentioned."""
    thread_lost_at: datetime | None = None
    """Since when the table has waited for a thread. The stage is owed that time."""


@dataclass(frozen=True, slots=True)
class Stage:
    tables: tuple[StageTable, ...]
    is_final: bool = False
    ends_at: datetime | None = None
    """From when each table's round is its last. The time runs once every table is open."""
    contenders: tuple[int, ...] = ()
    """For the final, all who were in the tournament when it was seated."""


@dataclass(frozen=True, slots=True)
class Hold:
    """The wait for the organiser after a long gap in the bot's service."""

    since: datetime
    """When the gap began."""
    ends_at: datetime | None = None
    """When the tournament is cancelled. The time runs once the players have been mentioned."""


@dataclass(frozen=True, slots=True)
class Tournament:
    id: int
    venue: Venue
    name: str
    """Empty for one that goes by its game's name."""
    organiser_id: int
    terms: Terms
    """Those of every table, but for the theme, which could be renamed or deleted meanwhile."""
    theme_id: int | None
    stage_count: int
    """Not counting the final."""
    stage_time: timedelta
    seed: str
    created_at: datetime
    starts_at: datetime | None = None
    phase: Phase = Phase.SIGN_UP
    entrants: tuple[Entrant, ...] = ()
    """In the order in which they first joined. An entrant's number is their place in this."""
    stages: tuple[Stage, ...] = ()
    break_ends_at: datetime | None = None
    ended_at: datetime | None = None
    cancellation: Cancellation | None = None
    cancelled_by: int | None = None
    """The number of the entrant or referee who cancelled it."""
    podium: tuple[int, ...] = ()
    """Entrants' numbers, the champion's first."""
    removed_by: dict[int, int] = field(default_factory=dict)
    """The referee who removed each entrant once play had begun. Both are entrants' numbers."""
    barred: frozenset[int] = frozenset()
    """The users who deleted their data after taking part. They may neither join nor referee."""
    seen_at: datetime | None = None
    """When the bot was last known to be up and in reach of the players."""
    hold: Hold | None = None
    has_old_tie_break: bool = False
    """It began under release 1.1, whose standings did not look at opponents' scores."""

    @property
    def sizes(self) -> TableSizes:
        rules = GAMES[self.terms.game]
        return TableSizes.around(rules.usual_seats, rules.seats)

    @property
    def playing(self) -> list[int]:
        return [n for n, entrant in enumerate(self.entrants) if entrant.entry is Entry.PLAYING]

    @property
    def has_stages_to_seat(self) -> bool:
        """Any but the final."""
        return len(self.stages) < self.stage_count

    @property
    def open_tables(self) -> dict[int, StageTable]:
        """The latest stage's tables that have no result yet, by their place in it."""
        tables = self.stages[-1].tables if self.stages else ()
        return {n: table for n, table in enumerate(tables) if table.result is None}

    def number_of(self, user_id: int) -> int | None:
        return next((n for n, one in enumerate(self.entrants) if one.user_id == user_id), None)

    def is_playing(self, user_id: int) -> bool:
        return self.number_of(user_id) in self.playing

    def stage_of(self, match_id: int) -> int | None:
        """The number of the stage that has this table, counting from 1."""
        stages = enumerate(self.stages, 1)
        return next((n for n, one in stages if any(t.id == match_id for t in one.tables)), None)

    def table_of(self, user_id: int) -> StageTable | None:
        number = self.number_of(user_id)
        return next((table for table in self.open_tables.values() if number in table.players), None)

    def with_entry(self, number: int, entry: Entry) -> "Tournament":
        entrant = replace(self.entrants[number], entry=entry)
        return replace(self, entrants=with_seat(self.entrants, number, entrant))

    def with_stage(self, **changes: Any) -> "Tournament":
        return replace(self, stages=(*self.stages[:-1], replace(self.stages[-1], **changes)))

    def with_table(self, index: int, **changes: Any) -> "Tournament":
        tables = self.stages[-1].tables
        return self.with_stage(tables=with_seat(tables, index, replace(tables[index], **changes)))
