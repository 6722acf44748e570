"""Ending a match early, and whether it is then ranked."""

from dataclasses import replace
from datetime import datetime, timedelta

from bot.tables import clocks, presence
from bot.tables.moderation import is_kicked
from bot.tables.refusals import HasAgreed, HasLeft, Kicked, NotYoursToReplace, RunByTournament
from bot.tables.table import Closing, Status, Table

PAUSE_PROTECTED_FOR = timedelta(minutes=15)


def vote(table: Table, user_id: int, *, moderator: bool) -> Table:
    """Ask to stop. A moderator needs no majority, and no seat."""
    if table.terms.in_tournament:
        raise RunByTournament
    may_vote = user_id in (table.present or table.humans)
    if moderator and not may_vote:
        return replace(table, overruled=True).closed(Closing.STOPPED)
    if table.seats[table.seat_of(user_id)].kicked:
        raise Kicked
    if not may_vote:
        raise HasLeft
    if user_id not in table.stop_votes:
        table = replace(table, stop_votes=(*table.stop_votes, user_id))
    # A moderator whose own vote is enough stops the match as any player would.
    overrules = moderator and table.status is not Status.STOPPING and votes_missing(table) > 0
    return _stop(replace(table, overruled=True)) if overrules else table


def agree(table: Table, user_id: int) -> Table:
    """Add to others' votes. If those have been withdrawn, it begins no new vote."""
    return vote(table, user_id, moderator=False) if table.stop_votes else table


def withdraw(table: Table, user_id: int) -> Table:
    """Take a vote back or, once play has stopped, refuse to have the match ranked."""
    table.seat_of(user_id)
    if table.status is Status.STOPPING:
        if user_id in table.stop_votes:
            raise HasAgreed
        return table.closed(Closing.STOPPED)
    if user_id not in table.stop_votes:
        return table
    return replace(table, stop_votes=tuple(v for v in table.stop_votes if v != user_id))


def anyone_replaces_at(table: Table) -> datetime:
    return clocks.paused_at(table) + PAUSE_PROTECTED_FOR


def may_replace(table: Table, user_id: int, now: datetime, *, moderator: bool) -> bool:
    """Whether a user may end a paused table's match, to open another."""
    if table.terms.in_tournament:
        return False
    was_last = user_id in (table.present or [table.host]) and not is_kicked(table, user_id)
    return moderator or was_last or now >= anyone_replaces_at(table)


def close_for_another(table: Table, user_id: int, now: datetime, *, moderator: bool) -> Table:
    if not may_replace(table, user_id, now, moderator=moderator):
        raise NotYoursToReplace
    return table.closed(Closing.REPLACED)


def votes_missing(table: Table) -> int:
    """How many more of the players present must ask, to make a majority. With none, any one."""
    return len(table.present) // 2 + 1 - len(table.stop_votes)


def follow_votes(table: Table) -> Table:
    """Stop if there is a majority, which someone leaving can also bring about."""
    if table.status is Status.CLOSED:
        return table
    return _stop(table) if table.status is Status.STOPPING or votes_missing(table) <= 0 else table


def is_ranked(table: Table) -> bool:
    if not (table.closing and table.terms.rated and table.points):
        return False
    excused = sum(seat.excuse is not None for seat in table.seats)
    if excused and len(table.humans) - excused < 2:  # a lone player has nobody to be ranked against
        return False
    if table.closing is Closing.FINISHED:
        return True
    if table.closing is Closing.STOPPED and not undecided(table):
        return True
    is_excused = table.overruled or table.closing in (Closing.BROKEN, Closing.CANCELLED)
    # Or a lone player who was behind could let the table pause, and then replace it.
    was_left_to_pause = len(table.humans) == 1 and bool(table.paused_at) and not table.is_cut_off
    return (presence.was_walked_out_of(table) or was_left_to_pause) and not is_excused


def undecided(table: Table) -> list[int]:
    """Whose consent to ranking is missing. A leader's is taken as given, even while they sleep."""
    seats, forfeits = range(len(table.seats)), presence.forfeits(table)
    points = {
        seat: sum(won[seat] for won in table.points) for seat in seats if table.seats[seat].user_id
    }
    leaders = {seat for seat in points if points[seat] == max(points.values())} - set(forfeits)
    presumed = leaders if table.stop_votes and not table.overruled else ()
    waiting = (user_id for user_id in table.humans if user_id not in table.stop_votes)
    return [user_id for user_id in waiting if table.seat_of(user_id) not in presumed]


def _stop(table: Table) -> Table:
    # Ranking takes everyone's consent, but a majority comes first. So that the last player
    # to reach the button can still agree, the table waits a moment before it closes.
    is_open_question = table.terms.rated and table.points and not presence.was_walked_out_of(table)
    if is_open_question and undecided(table):
        return replace(table, status=Status.STOPPING)
    return table.closed(Closing.STOPPED)
