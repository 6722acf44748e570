"""How long a table waits."""

from dataclasses import replace
from datetime import datetime, timedelta

from bot.tables.table import Clock, Status, Table

TURN_TIME = {
    Clock.FAST: timedelta(seconds=30),
    Clock.NORMAL: timedelta(seconds=90),
    Clock.SLOW: timedelta(hours=12),
}
CLAIM_TIME = timedelta(seconds=15)
WAITING_TIME = {
    Status.LOBBY: timedelta(minutes=15),
    Status.PAUSED: timedelta(weeks=1),
    Status.STOPPING: timedelta(minutes=1),
}


def with_deadline(table: Table, now: datetime) -> Table:
    """The table with a full clock for whatever it is waiting for."""
    time = _time_allowed(table)
    return replace(table, deadline=now + time if time else None)


def follow_change(before: Table, after: Table, now: datetime) -> Table:
    """Restart the clock, unless the table is still waiting for the same thing."""
    same = after.status is not Status.LOBBY and _awaited(before) == _awaited(after)
    return after if same else with_deadline(after, now)


def _time_allowed(table: Table) -> timedelta | None:
    if table.status is not Status.PLAYING:
        return WAITING_TIME.get(table.status)
    question = table.question
    if question is None or not table.seats[question.seat].is_present:
        return None
    return CLAIM_TIME if question.is_claim else TURN_TIME[table.terms.clock]


def _awaited(table: Table) -> object:
    question = table.question
    if table.status is not Status.PLAYING or question is None:
        return table.status
    seat = table.seats[question.seat]
    return question, seat.question_id, seat.is_present
