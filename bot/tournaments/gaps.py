"""Waiting for the organiser after a long gap, in which the bot was down or could not reach Discord.

The players have probably gone by then, and carrying on would forfeit them one after another.
"""

from dataclasses import replace
from datetime import datetime, timedelta

from bot.tables.clocks import TURN_TIME
from bot.tables.table import Clock
from bot.tournaments import schedule
from bot.tournaments.refusals import IsNotHeld
from bot.tournaments.tournament import FEWEST_PLAYERS, Cancellation, Hold, Phase, Tournament

LONGEST_HOLD = timedelta(days=3)
"""Less than the week after which a paused table closes."""
CHECK_IN_AN_OUTAGE = timedelta(seconds=30)
_SEEN_LATELY = timedelta(minutes=1)
"""A busy stage does not store the time at every pass."""


def longest_gap(clock: Clock) -> timedelta:
    """It is less than the time after which a table that is cut off from its players gives up."""
    return max(timedelta(minutes=15), TURN_TIME[clock])


def next_check(tournament: Tournament, now: datetime, *, is_reachable: bool) -> datetime | None:
    """When `follow` has to be called again, if the schedule gives no sooner reason."""
    if not (tournament.hold or tournament.phase is Phase.STAGE):
        return None
    if not is_reachable:
        return now + CHECK_IN_AN_OUTAGE
    if tournament.hold:
        return tournament.hold.ends_at
    return now + longest_gap(tournament.terms.clock) / 8


def follow(tournament: Tournament, now: datetime, *, is_reachable: bool) -> Tournament:
    """Begin a hold, give up on one, or note that the bot is there."""
    hold, since = tournament.hold, _unattended_since(tournament)
    if since and now - since > longest_gap(tournament.terms.clock):
        # A hold that ran out during another gap begins again, as nobody could have ended it.
        return replace(tournament, hold=Hold(hold.since if hold else since))
    if hold:
        is_over = is_reachable and hold.ends_at is not None and hold.ends_at <= now
        return (
            schedule.cancel(tournament, Cancellation.NEVER_RESUMED, now) if is_over else tournament
        )
    if tournament.phase is Phase.STAGE:
        is_due = is_reachable and (since is None or now - since >= _SEEN_LATELY)
    else:
        starts_at = _unseen_start(tournament)
        is_due = starts_at is not None and starts_at <= now
    return replace(tournament, seen_at=now) if is_due else tournament


def announced(tournament: Tournament, now: datetime) -> Tournament:
    hold = tournament.hold
    return replace(tournament, hold=hold and replace(hold, ends_at=now + LONGEST_HOLD))


def carry_on(tournament: Tournament, now: datetime) -> Tournament:
    """A stage gets back the time that it lost, and its tables call their players again."""
    if (hold := tournament.hold) is None:
        raise IsNotHeld
    tournament = replace(tournament, hold=None, seen_at=now)
    if tournament.phase is Phase.SIGN_UP:
        return schedule.start(tournament, now)
    if tournament.phase is Phase.BREAK:
        return replace(tournament, break_ends_at=now)
    for index in tournament.open_tables:
        tournament = tournament.with_table(index, were_players_called=False)
    ends_at = tournament.stages[-1].ends_at
    return tournament.with_stage(ends_at=ends_at and ends_at + (now - hold.since))


def _unattended_since(tournament: Tournament) -> datetime | None:
    """From when the players have been waiting for the bot. It can be in the future."""
    if tournament.hold:
        return tournament.hold.ends_at
    if tournament.phase is Phase.BREAK:
        return tournament.break_ends_at
    if tournament.phase is Phase.SIGN_UP:
        return _unseen_start(tournament) if len(tournament.playing) >= FEWEST_PLAYERS else None
    is_decided = tournament.stages[-1].is_final and not tournament.open_tables
    return None if is_decided else tournament.seen_at


def _unseen_start(tournament: Tournament) -> datetime | None:
    """The time at which a sign-up is to start, unless the bot has already seen it come."""
    starts_at, seen_at = tournament.starts_at, tournament.seen_at
    is_unseen = tournament.phase is Phase.SIGN_UP and not (
        starts_at and seen_at and starts_at <= seen_at
    )
    return starts_at if is_unseen else None
