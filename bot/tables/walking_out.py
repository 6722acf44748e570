"""The one rule that keeps leaving a match from paying.

Whoever leaves, or loses their seat to the clock, has walked out and is placed last. That is
forgiven once they have come back and taken a turn, and someone who stayed takes a turn after them.
The last person who stayed cannot walk out: the result is fixed for that person.
"""

from dataclasses import replace

from bot.league.results import is_former
from bot.tables.table import Attendance, Seat, Table


def follow(before: Table, after: Table) -> Table:
    """Apply the rule to one change of a table. Nothing else changes a seat's attendance."""
    if after.state is None or len(after.humans) < 2:
        return after
    pairs = enumerate(zip(before.seats, after.seats, strict=False))
    mover = next((index for index, (old, new) in pairs if new.own_turns > old.own_turns), None)
    stayed = stayers(after)
    returned = [i for i, seat in enumerate(after.seats) if seat.attendance is Attendance.RETURNED]
    # If everyone who stayed is out of the match, those who have returned forgive one another.
    forgives = mover in stayed if stayed else mover is not None and bool({*returned} - {mover})
    is_anyone_staying = any(after.seats[index].is_present for index in stayed)

    table = after
    for index, seat in enumerate(after.seats):
        attendance = seat.attendance
        match attendance:
            case Attendance.STAYED if seat.away and (before.state is None or seat.excuse):
                attendance = Attendance.ABSENT
            case Attendance.ABSENT if not seat.away:
                attendance = Attendance.STAYED
            case Attendance.STAYED if seat.away and is_anyone_staying:
                attendance = Attendance.WALKED_OUT
            case Attendance.RETURNED if seat.away:
                attendance = Attendance.WALKED_OUT
            case Attendance.WALKED_OUT if index == mover:
                attendance = Attendance.STAYED if forgives else Attendance.RETURNED
            case Attendance.RETURNED if forgives:
                attendance = Attendance.STAYED
        if attendance is not seat.attendance:
            table = table.with_seat(index, attendance=attendance)

    if mover is not None and fixed_for(before) is not None and fixed_for(table) is None:
        return replace(table, reopened_by=mover)
    is_old_news = mover is not None and mover == table.reopened_by
    return replace(table, reopened_by=None) if is_old_news else table


def stayers(table: Table) -> list[int]:
    """The seats of the people who are in the match and have not walked out."""
    return _seats_in_match(table, Attendance.STAYED)


def fixed_for(table: Table) -> int | None:
    """The seat of the last person who stayed, unless a latecomer could still join that person."""
    stayed = stayers(table)
    if len(stayed) != 1 or table.state is None or len(table.humans) < 2:
        return None
    expects_latecomer = table.seats[stayed[0]].is_present and _seats_in_match(
        table, Attendance.ABSENT
    )
    return None if expects_latecomer else stayed[0]


def _seats_in_match(table: Table, attendance: Attendance) -> list[int]:
    seats = enumerate(table.seats)
    return [index for index, seat in seats if seat.attendance is attendance and _is_in_match(seat)]


def _is_in_match(seat: Seat) -> bool:
    """False for a computer, and for a person who was kicked, withdrew or deleted their data."""
    if seat.user_id is None or seat.kicked or seat.has_withdrawn:
        return False
    return not (seat.away and is_former(seat.user_id))
