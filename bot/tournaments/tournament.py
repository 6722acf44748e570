"""A tournament at one moment. A change makes a new `Tournament`, which counts once it is stored."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from bot.league.tournaments import EntrantStatus
from bot.rules import GAMES
from bot.rules.seats import with_seat
from bot.swiss.seating import TableSizes
from bot.swiss.stages import Stage, StageTable
from bot.tables.table import Venue
from bot.tables.terms import Terms

FEWEST_PLAYERS, MOST_PLAYERS = 4, 120
MOST_STAGES = 10
NAME_LENGTH = 40


class TournamentPhase(StrEnum):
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
    """The channel was deleted, or no thread could be opened in it for days."""
    NEVER_RESUMED = "never_resumed"


@dataclass(frozen=True, slots=True)
class Entrant:
    user_id: int
    """Negative for a user who has had their data deleted."""
    name: str
    entry: EntrantStatus = EntrantStatus.PLAYING
    is_excluded: bool = False
    """Whether a moderator has currently excluded this user from the server's league."""


@dataclass(frozen=True, slots=True)
class Hold:
    """The wait for the organiser after a long gap in the bot's service."""

    since: datetime
    """When the gap began."""
    ends_at: datetime | None = None
    """When the tournament will be cancelled. None until the players have been mentioned."""


@dataclass(frozen=True, slots=True)
class Tournament:
    id: int
    venue: Venue
    name: str
    """Empty if the tournament is named after its game."""
    organiser_id: int
    terms: Terms
    """Every table's terms. The theme is kept apart by id, as it may be renamed or deleted."""
    theme_id: int | None
    stage_count: int
    """The number of stages before the final."""
    stage_time: timedelta
    seed: str
    created_at: datetime
    starts_at: datetime | None = None
    phase: TournamentPhase = TournamentPhase.SIGN_UP
    entrants: tuple[Entrant, ...] = ()
    """In the order in which they first joined. An entrant's number is their index here."""
    stages: tuple[Stage, ...] = ()
    break_ends_at: datetime | None = None
    ended_at: datetime | None = None
    cancellation: Cancellation | None = None
    cancelled_by: int | None = None
    """The number of the entrant or referee who cancelled it."""
    podium: tuple[int, ...] = ()
    """Entrants' numbers, the champion's first."""
    removed_by: dict[int, int] = field(default_factory=dict)
    """Maps the number of each entrant removed after sign-up to the number of their referee."""
    barred: frozenset[int] = frozenset()
    """The users who deleted their data after taking part. They may neither join nor referee."""
    seen_at: datetime | None = None
    """When the bot was last known to be running and able to reach the players."""
    hold: Hold | None = None
    has_old_tie_break: bool = False
    """True if the tournament began under release 1.1, which had no tie-break by opponents."""

    @property
    def sizes(self) -> TableSizes:
        rules = GAMES[self.terms.game]
        return TableSizes.around(rules.usual_seats, rules.seats)

    @property
    def playing(self) -> list[int]:
        return [
            n for n, entrant in enumerate(self.entrants) if entrant.entry is EntrantStatus.PLAYING
        ]

    @property
    def has_stages_to_seat(self) -> bool:
        """Whether any stage before the final has yet to be seated."""
        return len(self.stages) < self.stage_count

    @property
    def open_tables(self) -> dict[int, StageTable]:
        """The latest stage's tables that have no result yet, by their index in the stage."""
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

    def with_entry(self, number: int, entry: EntrantStatus) -> "Tournament":
        entrant = replace(self.entrants[number], entry=entry)
        return replace(self, entrants=with_seat(self.entrants, number, entrant))

    def with_stage(self, **changes: Any) -> "Tournament":
        return replace(self, stages=(*self.stages[:-1], replace(self.stages[-1], **changes)))

    def with_table(self, index: int, **changes: Any) -> "Tournament":
        tables = self.stages[-1].tables
        return self.with_stage(tables=with_seat(tables, index, replace(tables[index], **changes)))
