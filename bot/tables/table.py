"""A table at one moment. A change makes a new `Table`, which takes effect once it is stored."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any, NamedTuple

from bot.league.ledger import Mover
from bot.league.results import Forfeit
from bot.league.themes import Theme
from bot.rules import GAMES
from bot.rules.contract import Event, Question, Rules
from bot.rules.seats import with_seat
from bot.tables.kinds import Policy
from bot.tables.refusals import NotSeated
from bot.tables.terms import Offer, Pace, Terms


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    PAUSED = "paused"
    STOPPING = "stopping"
    """Play has stopped, and the last players may still agree to rank the match."""
    CLOSED = "closed"


class Closing(StrEnum):
    FINISHED = "finished"
    STOPPED = "stopped"
    IDLE = "idle"
    REPLACED = "replaced"
    GONE = "gone"
    """The channel was deleted, or the bot was removed from the server."""
    BROKEN = "broken"
    FORFEITED = "forfeited"
    """A tournament's table would have had to wait for players who were away."""
    CANCELLED = "cancelled"
    """The table's tournament was cancelled."""
    CANCELLED_BY_PLAYER = "cancelled_by_player"
    """One of the table's own players cancelled the tournament, which counts as leaving."""


class Attendance(StrEnum):
    """Where a person stands under the rule in `walking_out`."""

    STAYED = "stayed"
    ABSENT = "absent"
    """Away without having left: late for a tournament's deal, or removed by its referee."""
    WALKED_OUT = "walked_out"
    RETURNED = "returned"
    """Walked out and has taken a turn since, but is not forgiven yet."""


@dataclass(frozen=True, slots=True)
class Seat:
    user_id: int | None = None
    """None for a computer player, and negative for a user who has had their data deleted."""
    name: str = ""
    away: bool = False
    """Whether the computer is playing this seat for its owner."""
    timeouts: int = 0
    question_id: int = 0
    """Changes when this seat acts and at each deal, so it says nothing about other seats."""
    own_turns: int = 0
    missed_turns: int = 0
    kicked: bool = False
    names_hidden: bool = False
    """Whether the others see this player's characters as dates alone."""
    is_ready: bool = False
    """Whether its player has asked for the next round or, in a tournament, for the first."""
    has_seen: int = 0
    """The table's `public_event_count` before this seat's last turn."""
    has_withdrawn: bool = False
    """Whether its player is out of the table's tournament, and so cannot take the seat back."""
    excuse: Forfeit | None = None
    """Why being away is not held against the player. Taking the seat clears the excuse."""
    agreed_to: Offer | None = None
    """In a lobby, the terms that its player last accepted, if the lobby now has others."""
    mention: int = 0
    """The lobby's `times_asked` when this player was asked to accept. Accepting sets it to 0."""
    attendance: Attendance = Attendance.STAYED
    keeps_points: bool = False
    """Release 1.1 promised that being away would not place this player last. A turn ends that."""

    @property
    def has_walked_out(self) -> bool:
        return self.attendance in (Attendance.WALKED_OUT, Attendance.RETURNED)

    @property
    def is_present(self) -> bool:
        return self.user_id is not None and not self.away


@dataclass(frozen=True, slots=True)
class Venue:
    guild_id: int
    channel_id: int
    language: str
    time_zone: str
    parent_id: int | None = None
    """For a public thread, its channel."""
    is_public: bool = False
    """Whether every member of the server can see it."""


class HasVenue:
    """Where a table or a view of it is. A solo table has no venue, so it has no ids to ask for."""

    __slots__ = ()
    venue: Venue | None

    @property
    def is_solo(self) -> bool:
        return self.venue is None

    @property
    def channel(self) -> Venue:
        assert self.venue, "a solo table is in no channel"
        return self.venue

    @property
    def guild_id(self) -> int:
        return self.channel.guild_id

    @property
    def channel_id(self) -> int:
        return self.channel.channel_id


class TimeOut(NamedTuple):
    at: int
    """The table's `public_event_count` before the move that was made for the player."""
    seat: int
    lost_seat: bool


@dataclass(frozen=True, slots=True)
class Table(HasVenue):
    id: int
    venue: Venue | None
    terms: Terms
    seed: str
    host: int
    """Always someone present or, if nobody is, whoever left last. See `Policy.has_host`."""
    seats: tuple[Seat, ...]
    status: Status = Status.LOBBY
    deadline: datetime | None = None
    """When the open question, the idle lobby or the pause runs out."""
    state: Any = None
    """The rules' state, from the first deal on."""
    moves: int = 0
    points: tuple[tuple[int, ...], ...] = ()
    """Each finished round's points, by seat."""
    recent: tuple[Event, ...] = ()
    """The round's latest public events."""
    public_event_count: int = 0
    stop_votes: tuple[int, ...] = ()
    closing: Closing | None = None
    opener: str | None = None
    """The key in `OpenTables.openers` of whatever must be told when the table closes."""
    waiting_since: datetime | None = None
    """When the lobby opened, or the clock began for the open question."""
    host_idle_at: datetime | None = None
    """When any player may start the lobby. Each change by the host clears this time."""
    paused_at: datetime | None = None
    """The first pause since the last move, so that resuming and pausing again gains nothing."""
    is_cut_off: bool = False
    """Whether the table paused because its players could not reach it, as in an outage."""
    reopened_by: int | None = None
    """The seat whose latest turn ended a result that was fixed for it, so its hand can say so."""
    overruled: bool = False
    """Whether a moderator stopped the match without a majority."""
    turned_away: tuple[int, ...] = ()
    """The users who have been kicked from the lobby."""
    themes: tuple[Theme, ...] = ()
    """The themes that the lobby offers."""
    time_outs: tuple[TimeOut, ...] = ()
    """The time-outs among the `recent` events."""
    is_last_round: bool = False
    """Whether a tournament's stage has run out of time, so that the match ends with this round."""
    is_held: bool = False
    """Whether the tournament has paused the table, after a long gap or for want of a thread."""
    time_used: timedelta = timedelta()
    """How long the clock had run when the table was last held."""
    moves_at_new_thread: int | None = None
    """The value of `moves` when the table last went to a new thread."""
    accept_by: datetime | None = None
    """Until when Start waits for the players who have not accepted the lobby's changed terms."""
    times_asked: int = 0
    """Counts the mentions that have asked a player to accept changed terms."""
    hard_fell_back: bool = False
    """Whether the normal level has moved for a hard computer. The match then counts as normal."""
    has_called: bool = False
    """Whether the lobby has used its one Call players."""

    @property
    def offer(self) -> Offer:
        return self.terms.offer(sum(seat.user_id is None for seat in self.seats))

    @property
    def name(self) -> str:
        """For the log."""
        return f"table {self.id} " + ("(solo)" if self.is_solo else f"(server {self.guild_id})")

    @property
    def rules(self) -> Rules[Any, Any, Any]:
        return GAMES[self.terms.game]

    @property
    def policy(self) -> Policy:
        return self.terms.policy

    @property
    def question(self) -> Question | None:
        return None if self.state is None else self.rules.question(self.state)

    @property
    def humans(self) -> list[int]:
        return [seat.user_id for seat in self.seats if seat.user_id is not None]

    @property
    def present(self) -> list[int]:
        return [seat.user_id for seat in self.seats if seat.user_id is not None and not seat.away]

    @property
    def totals(self) -> list[int]:
        """Each seat's points over the finished rounds."""
        return [sum(won[seat] for won in self.points) for seat in range(len(self.seats))]

    @property
    def everyone_is_ready(self) -> bool:
        return all(seat.is_ready for seat in self.seats if seat.is_present)

    @property
    def is_awaiting_ready(self) -> bool:
        return self.status is Status.LOBBY and not self.policy.has_host

    @property
    def is_open_to_substitutes(self) -> bool:
        """Whether leaving the table means leaving the tournament, which then finds a substitute."""
        return self.policy.has_substitutes and self.state is None

    @property
    def is_quick(self) -> bool:
        return self.terms.pace is Pace.QUICK if self.terms.pace else len(self.humans) == 1

    def seat_of(self, user_id: int) -> int:
        for index, seat in enumerate(self.seats):
            if seat.user_id == user_id:
                return index
        raise NotSeated

    def with_seat(self, index: int, **changes: Any) -> "Table":
        seat = replace(self.seats[index], **changes)
        return replace(self, seats=with_seat(self.seats, index, seat))

    def closed(self, closing: Closing) -> "Table":
        return replace(self, status=Status.CLOSED, closing=closing)


class Move(NamedTuple):
    seat: int | None
    by: Mover
    events: tuple[Event, ...]


class Change(NamedTuple):
    """The table after a change, and the move if the change was a move."""

    table: Table
    move: Move | None = None
