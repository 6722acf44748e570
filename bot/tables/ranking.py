"""Whether a match is ranked, and who is placed last."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.league.results import Forfeit
from bot.tables import walking_out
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
    if table.closing is Closing.BROKEN:
        return Verdict(False, forfeits)
    if table.overruled or table.closing is Closing.CANCELLED:
        # The referee may be a player who walked out and then deleted their data.
        return Verdict(any(seat.has_walked_out for seat in table.seats), forfeits)
    is_agreed = table.closing is Closing.STOPPED and not undecided(table)
    is_ranked = table.closing is Closing.FINISHED or is_agreed or not _is_everyones_choice(table)
    return Verdict(is_ranked, forfeits)


def undecided(table: Table) -> list[int]:
    """The users who must still agree before a stopped match is ranked.

    Nobody is asked unless the leaders voted to stop, so that losers cannot cancel a match.
    """
    totals = {user_id: table.totals[table.seat_of(user_id)] for user_id in table.humans}
    waiting, forfeits = [one for one in totals if one not in table.stop_votes], _forfeits(table)
    is_leader_waiting = any(
        totals[one] == max(totals.values()) and table.seat_of(one) not in forfeits
        for one in waiting
    )
    return waiting if _is_everyones_choice(table) and not is_leader_waiting else []


def _is_everyones_choice(table: Table) -> bool:
    """Whether several people play and none has left. Otherwise a match counts however it closes."""
    has_anyone_left = any(seat.away or seat.has_walked_out for seat in table.seats)
    return len(table.humans) > 1 and not has_anyone_left


def _forfeits(table: Table) -> dict[int, Forfeit]:
    if table.is_solo:
        gave_up = table.closing not in (None, Closing.FINISHED)
        return {table.seat_of(table.host): Forfeit.GAVE_UP} if gave_up else {}
    found, fixed_for = {}, walking_out.fixed_for(table)
    for index, seat in enumerate(table.seats):
        if seat.kicked or seat.excuse:
            found[index] = seat.excuse or Forfeit.KICKED
        elif seat.user_id is None or seat.keeps_points:
            continue
        elif seat.away and index != fixed_for:
            found[index] = Forfeit.AWAY
        elif seat.has_walked_out:
            found[index] = Forfeit.WALKED_OUT
        elif seat.missed_turns > seat.own_turns and not _is_last_to_stay(table, index):
            found[index] = Forfeit.MISSED_TURNS
    return found


def _is_last_to_stay(table: Table, seat: int) -> bool:
    """That player's missed turns do not count, or playing on alone could improve their place."""
    return len(table.humans) > 1 and walking_out.stayers(table) == [seat]
