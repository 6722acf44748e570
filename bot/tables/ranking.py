"""Whether a match is ranked, and who is placed last.

One rule keeps leaving from paying. When only one of a match's people is still at the table, the
result is fixed: that person keeps their points, and all the others are placed last, even if they
come back. Only that person can unfix the result, by taking a turn while someone else is back.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from bot.league.results import Forfeit, is_former
from bot.tables.table import Closing, Table


class Verdict(NamedTuple):
    is_ranked: bool
    forfeits: Mapping[int, Forfeit]
    """The seats that are placed last, and why."""


def verdict(table: Table) -> Verdict:
    """How a closed table's match is counted."""
    forfeits = _forfeits(table)
    excused = sum(seat.excuse is not None for seat in table.seats)
    lacks_opponent = excused and len(table.humans) - excused < 2
    if not (table.closing and table.terms.rated and table.points) or lacks_opponent:
        return Verdict(False, forfeits)
    is_agreed = table.closing is Closing.STOPPED and not undecided(table)
    is_called_off = table.overruled or table.closing in (Closing.BROKEN, Closing.CANCELLED)
    is_forced = needs_no_consent(table) and not is_called_off
    return Verdict(table.closing is Closing.FINISHED or is_agreed or is_forced, forfeits)


def with_left_alone(table: Table, turn_taken_by: int | None = None) -> Table:
    """Fix or unfix the result. `turn_taken_by` is a seat whose own player is taking a turn."""
    present = table.present
    if table.left_alone:
        staying = _may_return(table)  # if nobody may, the others could never unfix it otherwise
        plays_on = turn_taken_by in staying if staying else turn_taken_by is not None
        return replace(table, left_alone=()) if plays_on and len(present) > 1 else table
    if table.state is None or table.closing or not len(table.humans) > 1 >= len(present):
        return table
    has_moved = any(seat.own_turns for seat in table.seats if seat.is_present)
    if table.policy.scores_for_tournament and not has_moved:  # they may yet miss the match
        return table
    return replace(table, left_alone=(table.seat_of(present[0] if present else table.host),))


def needs_no_consent(table: Table) -> bool:
    """Whether the match counts however it closes: it has one person, or someone has left it."""
    return len(table.humans) == 1 or bool(table.left_alone) or table.present != table.humans


def waits_for(table: Table) -> list[int]:
    """The seats whose fixed result the others must not change by playing against the computer."""
    return _may_return(table) if table.terms.rated and table.points else []


def sole_stoppers(table: Table) -> list[int]:
    """The only players who may end the match, if it would not count yet. Otherwise nobody."""
    seats = _may_return(table) if table.terms.rated and not table.points else []
    return [user_id for user_id in table.humans if table.seat_of(user_id) in seats]


def undecided(table: Table) -> list[int]:
    """The users who have yet to agree that a stopped match is ranked. Leaders are not asked."""
    seats = range(len(table.seats))
    points = {
        seat: sum(won[seat] for won in table.points) for seat in seats if table.seats[seat].user_id
    }
    leaders = {seat for seat in points if points[seat] == max(points.values())}
    presumed = leaders - set(_forfeits(table)) if table.stop_votes and not table.overruled else ()
    waiting = (user_id for user_id in table.humans if user_id not in table.stop_votes)
    return [user_id for user_id in waiting if table.seat_of(user_id) not in presumed]


def _forfeits(table: Table) -> dict[int, Forfeit]:
    found = {}
    for index, seat in enumerate(table.seats):
        if seat.kicked or seat.excuse:
            found[index] = seat.excuse or Forfeit.KICKED
        elif seat.user_id is None or index in table.left_alone:
            continue
        elif seat.away:
            found[index] = Forfeit.AWAY
        elif table.left_alone:
            found[index] = Forfeit.WALKED_OUT
        elif seat.missed_turns > seat.own_turns:
            found[index] = Forfeit.MISSED_TURNS
    return found


def _may_return(table: Table) -> list[int]:
    """The seats of those who were left alone, unless they are out of the match for good."""
    seats = ((index, table.seats[index]) for index in table.left_alone)
    return [
        index
        for index, seat in seats
        if not (seat.kicked or seat.has_withdrawn or is_former(seat.user_id or 0))
    ]
