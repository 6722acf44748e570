"""Players leaving and coming back, and the table pausing without them."""

from dataclasses import replace

from bot.tables import lobby, walking_out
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
    if table.status is Status.LOBBY and table.policy.has_host:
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
        if table.question is None:  # or waiting for Next round would pause the table again
            table = table.with_seat(seat, is_ready=True)
    return table


def check_may_return(seat: Seat) -> None:
    if seat.kicked:
        raise Kicked
    if seat.has_withdrawn:
        raise HasWithdrawn


def follow_absences(table: Table) -> Table:
    """Pass on an absent host's role, and pause or close the table if play cannot go on."""
    present = table.present
    if present and table.host not in present:
        table = replace(table, host=present[0])
    is_deserted = not present or is_waiting_for_return(table)
    if is_deserted and table.status is Status.PLAYING:
        table = replace(table, status=Status.PAUSED)
    if table.status is Status.PAUSED and not (table.policy.can_pause or table.is_held):
        return table.closed(Closing.FORFEITED if is_deserted else Closing.IDLE)
    return table


def indispensable_seat(table: Table) -> int | None:
    """The seat that the result is fixed for, if the others may not play on without its player.

    They may in a casual match, and in a first round, which has to end for the match to count.
    """
    counts = table.policy.scores_for_tournament or (table.terms.rated and table.points)
    return walking_out.fixed_for(table) if counts else None


def is_waiting_for_return(table: Table) -> bool:
    """Whether play cannot go on until the last person who stayed comes back."""
    seat = indispensable_seat(table)
    return seat is not None and table.seats[seat].away
