"""Players leaving and coming back, and the table pausing without them."""

from dataclasses import replace

from bot.league.results import Forfeit
from bot.tables import lobby
from bot.tables.refusals import (
    HasAgreed,
    HasWithdrawn,
    Kicked,
    NotStarted,
    PlayHasStopped,
    TournamentIsWaiting,
)
from bot.tables.table import Closing, Seat, Status, Table


def leave(table: Table, user_id: int) -> Table:
    """Give up a place in a lobby, or hand a seat in play to the computer.

    Once play has stopped, leaving says no to having the match ranked.
    """
    if table.status is not Status.STOPPING:
        return unseat(table, user_id)
    table.seat_of(user_id)
    if user_id in table.stop_votes:
        raise HasAgreed
    return table.closed(Closing.STOPPED)


def unseat(table: Table, user_id: int) -> Table:
    if table.status is Status.LOBBY and not table.terms.in_tournament:
        return lobby.leave(table, user_id)
    seat = table.seat_of(user_id)
    return table if table.seats[seat].away else table.with_seat(seat, away=True)


def come_back(table: Table, user_id: int) -> Table:
    """Take a seat back from the computer, and resume a paused table."""
    seat = table.seat_of(user_id)
    if table.status is Status.LOBBY:
        raise NotStarted
    check_may_return(table.seats[seat])
    if table.is_held:
        raise TournamentIsWaiting
    if table.status is Status.STOPPING:
        raise PlayHasStopped
    if table.seats[seat].away:
        table = table.with_seat(seat, away=False, timeouts=0, excuse=None)
    if table.status is Status.PAUSED:
        table = replace(table, status=Status.PLAYING, is_cut_off=False)
        if table.question is None:  # or the wait for their Next round would pause it again
            table = table.with_seat(seat, is_ready=True)
    return table


def check_may_return(seat: Seat) -> None:
    if seat.kicked:
        raise Kicked
    if seat.has_withdrawn:
        raise HasWithdrawn


def play_on(table: Table, user_id: int) -> Table:
    """Come back by making a move. Whoever moves with others present knows that play goes on."""
    table = come_back(table, user_id)
    if table.left_alone and len(table.present) > 1:
        seat = table.seat_of(user_id)
        return replace(table, left_alone=tuple(one for one in table.left_alone if one != seat))
    return table


def follow_absences(table: Table) -> Table:
    """Pass on an absent host's role, drop absent players' votes, and pause if nobody is left."""
    present = table.present
    if present and table.host not in present:
        table = replace(table, host=present[0])
    if table.status in (Status.PLAYING, Status.PAUSED) and present and table.stop_votes:
        table = replace(table, stop_votes=tuple(v for v in table.stop_votes if v in present))
    if not present and table.status is Status.PLAYING:
        table = replace(table, status=Status.PAUSED, stop_votes=())
    if table.terms.in_tournament:
        # A pause of one table would hold up everyone else's evening.
        if table.status is Status.PAUSED and not table.is_held:
            return table.closed(Closing.IDLE if present else Closing.FORFEITED)
    elif table.points and len(table.humans) > 1 >= len(present):
        # They need not stay to keep their points: a leaver could return while they sleep.
        last = table.seat_of(table.host)
        if last not in table.left_alone:
            table = replace(table, left_alone=(*table.left_alone, last))
    return table


def forfeits(table: Table) -> dict[int, Forfeit]:
    """The seats that are placed last, and why."""
    found = {}
    for index, seat in enumerate(table.seats):
        if seat.kicked:
            found[index] = Forfeit.KICKED
        elif seat.user_id is None or index in table.left_alone:
            continue
        elif seat.away:
            found[index] = seat.excuse or Forfeit.AWAY
        elif seat.missed_turns > seat.own_turns:
            found[index] = Forfeit.MISSED_TURNS
    return found


def was_walked_out_of(table: Table) -> bool:
    """Whether someone has left the match with a round finished, which is no way round a loss."""
    is_short = bool(table.left_alone) or any(seat.away for seat in table.seats)
    return is_short and bool(table.points)
