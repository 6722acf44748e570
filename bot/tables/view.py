"""What one player, or the channel, may know of a table. Screens are drawn from this alone."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from bot.league.results import Forfeit
from bot.league.themes import Theme
from bot.rules import GAMES
from bot.rules.contract import Event
from bot.tables import hidden_names, presence, ranking, stopping, walking_out
from bot.tables.table import Attendance, Closing, HasVenue, Status, Table, TimeOut, Venue
from bot.tables.terms import Offer, Terms


class Player(NamedTuple):
    user_id: int | None
    name: str
    away: bool
    ran_out_of_time: bool
    wants_to_stop: bool
    kicked: bool
    is_ready: bool
    agreed_to: Offer | None
    mention: int
    attendance: Attendance


class Pause(NamedTuple):
    is_cut_off: bool
    anyone_replaces_at: datetime
    would_be_ranked: bool
    last_players: tuple[int, ...]
    """The users who may replace the table at once."""
    waits_for_return: bool
    """Whether play can go on only once the last person who stayed is back."""


@dataclass(frozen=True, slots=True)
class TableView(HasVenue):
    id: int
    venue: Venue | None
    terms: Terms
    status: Status
    closing: Closing | None
    host: int
    players: tuple[Player, ...]
    seat: int | None
    question_id: int
    game: Any
    """The rules' view, or None in a lobby."""
    asked: int | None
    """Who is being asked, unless that is a secret."""
    is_claim: bool
    deadline: datetime | None
    round_is_over: bool
    points: tuple[tuple[int, ...], ...]
    recent: tuple[Event, ...]
    public_event_count: int
    votes_missing: int
    takes_every_vote: bool
    has_a_say: bool
    """Whether the viewer may vote to stop while they are present."""
    ranked: bool
    forfeits: Mapping[int, Forfeit]
    """Who is placed last at a closed table, or would be at a paused, stopped or fixed one."""
    undecided: tuple[int, ...]
    """The users who have yet to say whether a stopped match is ranked."""
    overruled: bool
    pause: Pause | None
    themes: tuple[Theme, ...]
    time_outs: tuple[TimeOut, ...]
    unseen: int
    """On quick, the events of the viewer's last turn, or else anyone's, and all since."""
    is_last_round: bool
    fixed_for: int | None
    """The seat that the result is fixed for."""
    has_reopened: bool
    """Whether the viewer's latest turn ended a result that was fixed for them."""
    is_held: bool = False
    accept_by: datetime | None = None
    times_asked: int = 0
    hard_fell_back: bool = False
    has_called: bool = False

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(sum(won[seat] for won in self.points) for seat in range(len(self.players)))

    @property
    def is_asked(self) -> bool:
        """Whether it is the viewer who is being asked."""
        return self.seat is not None and self.asked == self.seat

    @property
    def offer(self) -> Offer:
        return self.terms.offer(sum(player.user_id is None for player in self.players))

    @property
    def can_call(self) -> bool:
        """Whether a lobby has its Call players left, and a seat for another person."""
        people = sum(player.user_id is not None for player in self.players)
        return not self.has_called and people < GAMES[self.terms.game].seats[-1]

    @property
    def awaits_viewer(self) -> bool:
        """Whether the viewer has something to do before the table can go on."""
        if self.seat is None or self.is_held or (me := self.players[self.seat]).away:
            return False
        if self.status is Status.LOBBY:
            return me.agreed_to is not None if self.terms.policy.has_host else not me.is_ready
        if self.status is not Status.PLAYING:
            return me.user_id in self.undecided
        return self.is_asked or (self.round_is_over and not me.is_ready)

    def asks_the_same(self, other: "TableView | None") -> bool:
        """Whether another view of the table asks the same question, whatever its clock says."""
        return other is not None and _question(self) == _question(other)


def _question(seen: TableView) -> object:
    return seen.status, seen.asked, seen.question_id, seen.public_event_count


class Views(NamedTuple):
    """A table as the channel sees it, and as each player does."""

    public: TableView
    private: Mapping[int, TableView]
    """By user."""

    @property
    def has_secret_question(self) -> bool:
        seen = self.public
        return seen.game is not None and not seen.round_is_over and seen.asked is None

    @property
    def asked_user(self) -> int | None:
        """Whom the question is for, even if that is a secret."""
        return next((user_id for user_id, seen in self.private.items() if seen.is_asked), None)


def views(table: Table) -> Views:
    return Views(view(table), {user_id: view(table, user_id) for user_id in table.humans})


def view(table: Table, user_id: int | None = None) -> TableView:
    seat = None if user_id is None else table.seat_of(user_id)
    question, started = table.question, table.state is not None
    hidden = question is not None and question.is_secret and question.seat != seat
    table = hidden_names.seen_by(table, seat)
    readers = table.seats if seat is None else table.seats[seat : seat + 1]
    is_untimed = table.status is Status.PLAYING and (hidden or not table.policy.has_clock)
    paused = table.status is Status.PAUSED
    fixed_for = walking_out.fixed_for(table)
    has_verdict = (
        table.closing or paused or table.status is Status.STOPPING or fixed_for is not None
    )
    ranked, forfeits = ranking.verdict(table) if has_verdict else (False, {})
    return TableView(
        id=table.id,
        venue=table.venue,
        terms=table.terms,
        status=Status.LOBBY if paused and not started else table.status,
        closing=table.closing,
        host=table.host,
        players=tuple(
            Player(
                s.user_id,
                s.name,
                s.away,
                s.timeouts > 0,
                s.user_id in table.stop_votes,
                s.kicked,
                s.is_ready,
                s.agreed_to,
                s.mention,
                s.attendance,
            )
            for s in table.seats
        ),
        seat=seat,
        question_id=0 if seat is None else table.seats[seat].question_id,
        game=table.rules.view(table.state, seat) if started else None,
        asked=None if question is None or hidden else question.seat,
        is_claim=question is not None and not hidden and question.is_claim,
        deadline=None if is_untimed or table.is_held else table.deadline,
        round_is_over=started and question is None,
        points=table.points,
        recent=table.recent,
        public_event_count=table.public_event_count,
        votes_missing=stopping.votes_missing(table),
        takes_every_vote=stopping.takes_every_vote(table),
        has_a_say=user_id is not None and stopping.has_a_say(table, user_id),
        ranked=ranked,
        forfeits=forfeits,
        undecided=tuple(ranking.undecided(table)) if table.status is Status.STOPPING else (),
        overruled=table.overruled,
        pause=_pause(table) if paused else None,
        themes=table.themes,
        time_outs=table.time_outs,
        unseen=table.public_event_count - max(s.has_seen for s in readers)
        if table.is_quick and readers
        else 0,
        is_last_round=table.is_last_round,
        fixed_for=fixed_for,
        has_reopened=seat is not None and seat == table.reopened_by,
        is_held=table.is_held,
        accept_by=table.accept_by,
        times_asked=table.times_asked,
        hard_fell_back=table.hard_fell_back,
        has_called=table.has_called,
    )


def _pause(table: Table) -> Pause:
    return Pause(
        table.is_cut_off,
        stopping.anyone_replaces_at(table),
        ranking.verdict(table.closed(Closing.IDLE)).is_ranked,
        tuple(stopping.last_players(table)),
        presence.is_waiting_for_return(table),
    )
