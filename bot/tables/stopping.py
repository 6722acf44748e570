"""Ending a match early, by a vote or by replacing its table."""

from dataclasses import replace
from datetime import datetime, timedelta

from bot.tables import clocks, ranking
from bot.tables.moderation import is_kicked, is_referee
from bot.tables.refusals import (
    ChannelTaken,
    HasAgreed,
    HasLeft,
    Kicked,
    NotYoursToEnd,
    NotYoursToReplace,
    RunByTournament,
)
from bot.tables.table import Closing, Status, Table

PAUSE_PROTECTED_FOR = timedelta(minutes=15)


def vote(table: Table, user_id: int, *, moderator: bool) -> Table:
    """Ask to stop. A referee needs no majority, and no seat."""
    if not table.policy.can_be_stopped:
        raise RunByTournament
    may_vote = user_id in (table.present or table.humans)
    overrules = is_referee(table, user_id, moderator)
    if not overrules:
        if table.seats[table.seat_of(user_id)].kicked:
            raise Kicked
        if _must_leave_it_open(table, user_id):
            raise NotYoursToEnd
        if not may_vote:
            raise HasLeft
    if may_vote and user_id not in table.stop_votes:
        table = replace(table, stop_votes=(*table.stop_votes, user_id))
    # A referee whose own vote is enough stops the match as any player would.
    if overrules and (not may_vote or votes_missing(table) > 0):
        return replace(table, overruled=True).closed(Closing.STOPPED)
    return table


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


def last_players(table: Table) -> list[int]:
    """The users who may replace a paused table at once."""
    alone = [user_id for user_id in table.humans if table.seat_of(user_id) in table.left_alone]
    last = alone or table.present or [table.host]
    return [user_id for user_id in last if not is_kicked(table, user_id)]


def close_for_another(table: Table, user_id: int, now: datetime, *, moderator: bool) -> Table:
    """End a match that is not being played, so that the user can open another table."""
    if table.status is Status.STOPPING and user_id in ranking.undecided(table):
        return withdraw(table, user_id)
    if table.status is not Status.PAUSED or not table.policy.can_be_stopped:
        raise ChannelTaken
    if _must_leave_it_open(table, user_id):
        raise NotYoursToEnd
    is_entitled = is_referee(table, user_id, moderator) or user_id in last_players(table)
    if not (is_entitled or now >= anyone_replaces_at(table)):
        raise NotYoursToReplace
    return table.closed(Closing.REPLACED)


def votes_missing(table: Table) -> int:
    """How many more of the players present must ask, to make a majority. With none, any one."""
    return len(table.present) // 2 + 1 - len(table.stop_votes)


def follow_votes(table: Table) -> Table:
    """Stop if there is a majority, which someone leaving can also bring about."""
    if table.closing or (table.status is not Status.STOPPING and votes_missing(table) > 0):
        return table
    # Ranking takes everyone's consent, but a majority comes first. So that the last player
    # to reach the button can still agree, the table waits a moment before it closes.
    needs_consent = table.terms.rated and table.points and not ranking.needs_no_consent(table)
    if needs_consent and ranking.undecided(table):
        return replace(table, status=Status.STOPPING)
    return table.closed(Closing.STOPPED)


def _must_leave_it_open(table: Table, user_id: int) -> bool:
    """Whether a player who walked out would be keeping the match from counting by ending it."""
    stoppers = ranking.sole_stoppers(table)
    has_consent = set(stoppers) & {user_id, *table.stop_votes}
    return bool(stoppers) and user_id in table.humans and not has_consent
