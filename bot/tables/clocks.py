"""How long a table waits. No action short of a move can keep it waiting for ever."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.tables import consent
from bot.tables.table import Status, Table
from bot.tables.terms import Clock, Terms

TURN_TIME = {
    Clock.FAST: timedelta(seconds=30),
    Clock.NORMAL: timedelta(seconds=90),
    Clock.SLOW: timedelta(hours=12),
}
CLAIM_TIME = timedelta(seconds=15)
PAUSE_TIME = timedelta(weeks=1)
IDLE_TIME = timedelta(minutes=15)
"""Where a lone player is given no clock, the table pauses after this long."""
LONGEST_CUT_OFF = timedelta(days=1)
"""A table whose players have been unable to reach it for this long stops restarting its clock."""
TIME_TO_READ = timedelta(minutes=2)
"""For a player to notice a mention, read a lobby's changed terms, and leave."""


class LobbyTimes(NamedTuple):
    unchanged: timedelta
    longest: timedelta
    host_idle: timedelta


def ready_time(clock: Clock) -> timedelta:
    """How long a tournament's table waits for its players before it deals."""
    return max(timedelta(minutes=2), TURN_TIME[clock])


def longest_cut_off(terms: Terms) -> timedelta:
    """A table that cannot pause gives up sooner, as other tables are waiting for it."""
    is_awaited = not terms.policy.can_pause and terms.clock is not Clock.SLOW
    return timedelta(minutes=30) if is_awaited else LONGEST_CUT_OFF


def lobby_times(terms: Terms) -> LobbyTimes:
    clock = terms.clock
    if not terms.policy.has_host:
        return LobbyTimes(*[ready_time(clock)] * 3)
    if clock is Clock.SLOW:
        return LobbyTimes(timedelta(hours=48), timedelta(hours=48), TURN_TIME[clock])
    return LobbyTimes(timedelta(minutes=15), timedelta(hours=1), timedelta(minutes=2))


def with_deadline(table: Table, now: datetime) -> Table:
    """The table with a full clock for whatever it is waiting for."""
    return _timed(replace(_with_time_to_read(table, now), waiting_since=now), now)


def cut_off(table: Table) -> Table:
    """Pause a table that its players cannot reach. The pause counts against none of them."""
    return replace(table, status=Status.PAUSED, is_cut_off=True, paused_at=None)


def after_restart(table: Table, now: datetime) -> Table:
    """Give a full clock. A slow lobby or stop gets only a little time, or it might never end."""
    if not (_is_long_wait(table) and table.deadline and table.waiting_since):
        return with_deadline(table, now)
    extra = max(timedelta(0), now + IDLE_TIME - table.deadline)
    deadline, since = table.deadline + extra, table.waiting_since + extra
    return replace(_with_time_to_read(table, now), deadline=deadline, waiting_since=since)


def _with_time_to_read(table: Table, now: datetime) -> Table:
    """Extend the time to accept new terms, as nobody could leave while the bot was down."""
    if not consent.awaited(table):
        return table
    accept_by = table.accept_by or now + _time_to_accept(table.terms)
    return replace(table, accept_by=max(accept_by, now + TIME_TO_READ))


def _time_to_accept(terms: Terms) -> timedelta:
    return max(TIME_TO_READ, TURN_TIME[terms.clock])


def ran_out_while_down(table: Table, now: datetime) -> bool:
    """Whether a slow lobby or stop is overdue by more than an ordinary restart accounts for."""
    return _is_long_wait(table) and table.deadline is not None and table.deadline + IDLE_TIME < now


def _is_long_wait(table: Table) -> bool:
    return table.terms.clock is Clock.SLOW and table.status in (Status.LOBBY, Status.STOPPING)


def follow_change(before: Table, after: Table, now: datetime) -> Table:
    """Restart the clock, unless the table is still waiting for the same thing."""
    if after.moves != before.moves:
        after = replace(after, paused_at=None) if after.paused_at else after
    elif before.status is Status.PAUSED:
        is_forgiven = before.is_cut_off and after.status is Status.PLAYING
        after = replace(after, paused_at=None if is_forgiven else paused_at(before))
    if after.status is Status.LOBBY and after.host != before.host:
        after = replace(after, host_idle_at=None)
    if after.is_held and not before.is_held:
        after = replace(after, time_used=now - (before.waiting_since or now))
    elif before.is_held and not after.is_held and before.moves_at_new_thread == before.moves:
        # Only a turn's first new thread gives a full clock, or repeated locks could stall play.
        return _timed(replace(after, waiting_since=now - before.time_used), now)
    if _awaited(before) != _awaited(after):
        return with_deadline(after, now)
    # Otherwise a lobby has changed, or the player on turn has left or come back.
    is_due = after.status is Status.LOBBY or _time_allowed(before) != _time_allowed(after)
    return _timed(after, now) if is_due else after


def paused_at(table: Table) -> datetime:
    """When the pause began. Release 1.0 stored only the time at which it runs out."""
    assert table.deadline
    return table.paused_at or table.deadline - PAUSE_TIME


def _timed(table: Table, now: datetime) -> Table:
    time, since = _time_allowed(table), table.waiting_since or now
    if time is None:
        return replace(table, deadline=None)
    if table.status is Status.LOBBY:
        return _timed_lobby(table, since, now)
    if table.status is Status.PAUSED:
        began = table.paused_at or now
        return replace(table, deadline=began + time, paused_at=began)
    return replace(table, deadline=since + time)


def _timed_lobby(table: Table, since: datetime, now: datetime) -> Table:
    times, to_accept = lobby_times(table.terms), _time_to_accept(table.terms)
    accept_by, closes = table.accept_by, since + times.longest
    if accept_by is None and consent.awaited(table):
        accept_by = now + to_accept
    if accept_by:  # A late change leaves time to start, but further changes add no more.
        closes = max(closes, min(accept_by, closes + to_accept) + times.host_idle)
    return replace(
        table,
        deadline=min(now + times.unchanged, closes),
        host_idle_at=table.host_idle_at or now + times.host_idle,
        accept_by=accept_by,
    )


def _time_allowed(table: Table) -> timedelta | None:
    clock, question = table.terms.clock, table.question
    match table.status:
        case Status.LOBBY:
            return lobby_times(table.terms).unchanged
        case Status.PAUSED:
            return PAUSE_TIME
        case Status.STOPPING:
            return max(TURN_TIME[clock], timedelta(minutes=1))
        case Status.PLAYING if question and table.seats[question.seat].is_present:
            if not table.policy.has_clock:
                return IDLE_TIME
            return CLAIM_TIME if question.is_claim else TURN_TIME[clock]
    return None


def _awaited(table: Table) -> object:
    question = table.question
    if table.status is not Status.PLAYING or question is None:
        return table.status
    return question, table.seats[question.seat].question_id
