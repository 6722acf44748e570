"""Waiting for the organiser after a long gap, in which the bot was down or could not reach Discord.

The players have probably gone by then, and carrying on would forfeit them one after another.
A long wait for a table's thread is a gap too. That hold begins only when the thread has been made,
so that the players are mentioned only once they can play.
"""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime, timedelta

from bot.tables.clocks import TURN_TIME
from bot.tables.terms import Clock
from bot.tournaments import schedule
from bot.tournaments.refusals import IsNotHeld
from bot.tournaments.tournament import (
    FEWEST_PLAYERS,
    Cancellation,
    Hold,
    Tournament,
    TournamentPhase,
)

LONGEST_WAIT = timedelta(days=3)
"""How long a tournament waits for Carry on, or for a thread, before it is cancelled."""
CHECK_IN_AN_OUTAGE = timedelta(seconds=30)
_SEEN_LATELY = timedelta(minutes=1)
"""`seen_at` is stored at most this often, so that a busy stage does not write at every run."""


def longest_gap(clock: Clock) -> timedelta:
    """How long the bot may be out of reach before the tournament is held.

    Keep this below `clocks.longest_cut_off`, so that the hold begins before any table gives up.
    """
    return max(timedelta(minutes=15), TURN_TIME[clock])


def next_check(tournament: Tournament, now: datetime, *, is_reachable: bool) -> datetime | None:
    """When `follow` has to be called again, if the schedule gives no sooner reason."""
    if not (tournament.hold or tournament.phase is TournamentPhase.STAGE):
        return None
    if not is_reachable:
        return now + CHECK_IN_AN_OUTAGE
    if tournament.hold:
        return tournament.hold.ends_at
    return now + longest_gap(tournament.terms.clock) / 8


def follow(tournament: Tournament, now: datetime, *, is_reachable: bool) -> Tournament:
    """Begin a hold, cancel a tournament that has waited for too long, or update `seen_at`."""
    hold, since = tournament.hold, _unattended_since(tournament)
    if since and now - since > longest_gap(tournament.terms.clock):
        # If a hold ran out during a second gap, nobody could press Carry on, so it starts again.
        return replace(tournament, hold=Hold(hold.since if hold else since))
    if hold:
        is_over = is_reachable and hold.ends_at is not None and hold.ends_at <= now
        return (
            schedule.cancel(tournament, Cancellation.NEVER_RESUMED, now) if is_over else tournament
        )
    if is_reachable and _time_without_thread(tournament, now) > LONGEST_WAIT:
        return schedule.cancel(tournament, Cancellation.NO_CHANNEL, now)
    if tournament.phase is TournamentPhase.STAGE:
        is_due = is_reachable and (since is None or now - since >= _SEEN_LATELY)
    else:
        starts_at = _unseen_start(tournament)
        is_due = starts_at is not None and starts_at <= now
    return replace(tournament, seen_at=now) if is_due else tournament


def announced(tournament: Tournament, now: datetime) -> Tournament:
    hold = tournament.hold
    return replace(tournament, hold=hold and replace(hold, ends_at=now + LONGEST_WAIT))


def carry_on(tournament: Tournament, now: datetime) -> Tournament:
    """A stage gets back the time that it lost, and its tables call their players again."""
    if (hold := tournament.hold) is None:
        raise IsNotHeld
    tournament = replace(tournament, hold=None, seen_at=now)
    if tournament.phase is TournamentPhase.SIGN_UP:
        return schedule.start(tournament, now)
    if tournament.phase is TournamentPhase.BREAK:
        return replace(tournament, break_ends_at=now)
    for index in tournament.open_tables:
        tournament = tournament.with_table(index, were_players_called=False)
    return _with_time_back(tournament, hold.since, now)


def with_lost_threads(
    tournament: Tournament, thread_ids: Collection[int], now: datetime
) -> Tournament:
    """Note when a table begins to wait for a thread, be it the first thread or a replacement."""
    for index, table in tournament.open_tables.items():
        if (table.thread_id is None or table.thread_id in thread_ids) and not table.thread_lost_at:
            tournament = tournament.with_table(index, thread_lost_at=now)
    return tournament


def with_thread(tournament: Tournament, index: int, thread_id: int, now: datetime) -> Tournament:
    """Give a table a new thread. The stage gets back any time for which the table had none."""
    table = tournament.open_tables[index]
    if _time_without_thread(tournament, now) > longest_gap(tournament.terms.clock):
        tournament = replace(tournament, hold=Hold(now))
    if table.thread_lost_at:
        tournament = _with_time_back(tournament, table.thread_lost_at, now)
    return tournament.with_table(
        index,
        id=table.id or thread_id,
        thread_id=thread_id,
        thread_lost_at=None,
        were_players_called=False,
    )


def _time_without_thread(tournament: Tournament, now: datetime) -> timedelta:
    waits = (now - t.thread_lost_at for t in tournament.open_tables.values() if t.thread_lost_at)
    return max(waits, default=timedelta())


def _with_time_back(tournament: Tournament, since: datetime, now: datetime) -> Tournament:
    """Extend the stage by the time since `since`, or by the longest wait for a thread if longer.

    Every table's wait then starts again from now, so that no time is given back twice.
    """
    lost = max(now - since, _time_without_thread(tournament, now))
    for index, table in tournament.open_tables.items():
        if table.thread_lost_at:
            tournament = tournament.with_table(index, thread_lost_at=now)
    ends_at = tournament.stages[-1].ends_at
    return tournament.with_stage(ends_at=ends_at and ends_at + lost)


def _unattended_since(tournament: Tournament) -> datetime | None:
    """The start of any gap: when the bot last attended to the tournament, or was next due to."""
    if tournament.hold:
        return tournament.hold.ends_at
    if tournament.phase is TournamentPhase.BREAK:
        return tournament.break_ends_at
    if tournament.phase is TournamentPhase.SIGN_UP:
        return _unseen_start(tournament) if len(tournament.playing) >= FEWEST_PLAYERS else None
    is_decided = tournament.stages[-1].is_final and not tournament.open_tables
    return None if is_decided else tournament.seen_at


def _unseen_start(tournament: Tournament) -> datetime | None:
    """The time at which a sign-up is to start, unless the bot has already seen it come."""
    starts_at, seen_at = tournament.starts_at, tournament.seen_at
    is_unseen = tournament.phase is TournamentPhase.SIGN_UP and not (
        starts_at and seen_at and starts_at <= seen_at
    )
    return starts_at if is_unseen else None
