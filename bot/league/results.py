"""A match as it is stored: its seats and the scores of its finished rounds."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

import msgspec
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.rules.contract import RoundScore, places
from bot.storage.models.league import Match, Member, Round, Seat


class Player(NamedTuple):
    """A user, or a computer of some level."""

    user_id: int | None = None
    level: str | None = None
    name: str | None = None


class Outcome(StrEnum):
    FINISHED = "finished"
    STOPPED = "stopped"
    ABANDONED = "abandoned"


class Forfeit(StrEnum):
    """Why a seat is placed last, whatever its points."""

    AWAY = "away"
    WALKED_OUT = "walked_out"
    """The player left and came back, but the match ended before that was forgiven."""
    MISSED_TURNS = "missed_turns"
    GAVE_UP = "gave_up"
    """The player did not play a solo match to its end."""
    KICKED = "kicked"
    REMOVED = "removed"
    """The player was at the table until they were removed from its tournament."""
    NOT_TAKEN = "not_taken"
    """The player was offered the seat in a final, and never took it."""


EXCUSED = (Forfeit.REMOVED, Forfeit.NOT_TAKEN)
"""The forfeits that change neither a player's rating nor their statistics."""


@dataclass(frozen=True, slots=True)
class MatchResult:
    match: Match
    seats: Sequence[Seat]
    scores: Sequence[RoundScore]
    members: Mapping[int, Member] = field(default_factory=dict)
    """The current rows of the players and the theme's author. Loaded only for display."""

    @property
    def humans(self) -> dict[int, Seat]:
        """The users' seats by user id, in seat order."""
        return {seat.user_id: seat for seat in self.seats if seat.user_id is not None}

    @property
    def counted_humans(self) -> dict[int, Seat]:
        """The users whose ratings and statistics this match changes, if it is ranked."""
        humans = self.humans.items()
        return {user: seat for user, seat in humans if seat.forfeit_reason not in EXCUSED}


def is_former(user_id: int) -> bool:
    """Whether this id stands in for a user who has had their data deleted."""
    return user_id < 0


def former_ids(season: int) -> range:
    """The anonymous ids for users who delete their data during a season.

    The ids are negative, so they match no Discord user. Each season has a separate range, so that
    the users who left during a season can count as one opponent and win no medal in that season,
    while closed seasons stay unchanged.
    """
    return range(-(season + 1) << 40, -season << 40)


def place_of(seat: Seat) -> int:
    assert seat.place, "a match is placed before it is counted"
    return seat.place


def totals(seats: int, scores: Sequence[RoundScore]) -> list[int]:
    return [sum(score.points[seat] for score in scores) for seat in range(seats)]


def final_places(points: Sequence[int], forfeits: Collection[int] = ()) -> list[int]:
    """Each seat's place by its total, except that seats which forfeited share last place."""
    stayed = iter(places([total for seat, total in enumerate(points) if seat not in forfeits]))
    return [len(points) if seat in forfeits else next(stayed) for seat in range(len(points))]


async def load_results(session: AsyncSession, matches: Sequence[Match]) -> list[MatchResult]:
    ids = [match.id for match in matches]
    seats, scores = defaultdict(list), defaultdict(list)
    in_order = select(Seat).where(Seat.match_id.in_(ids)).order_by(Seat.match_id, Seat.seat)
    for seat in await session.scalars(in_order):
        seats[seat.match_id].append(seat)
    rounds = select(*Round.__table__.columns).where(Round.match_id.in_(ids))
    for row in await session.execute(rounds.order_by(Round.match_id, Round.number)):
        scores[row.match_id].append(msgspec.convert(row, RoundScore, from_attributes=True))
    return [MatchResult(match, seats[match.id], scores[match.id]) for match in matches]
