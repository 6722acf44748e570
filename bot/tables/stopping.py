"""Ending a match early, by a vote or by replacing its table."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta
from functools import reduce

from bot.tables import clocks, presence, ranking, walking_out
from bot.tables.moderation import is_kicked, is_referee
from bot.tables.refusals import (
    ChannelTaken,
    HasAgreed,
    HasLeft,
    Kicked,
    NoOpenVote,
    NotYoursToEnd,
    NotYoursToReplace,
    PlayHasStopped,
    RunByTournament,
)
from bot.tables.table import Closing, Status, Table

PAUSE_PROTECTED_FOR = timedelta(minutes=15)


def vote(table: Table, user_id: int, *, moderator: bool) -> Table:
    """Ask to stop. A referee needs no other votes, and no seat."""
    if not table.policy.can_be_stopped:
        raise RunByTournament
    may_vote = user_id in _voters(table)
    overrules = is_referee(table, user_id, moderator)
    if not overrules:
        if table.seats[table.seat_of(user_id)].kicked:
            raise Kicked
        if not has_a_say(table, user_id):
            raise NotYoursToEnd
        if not may_vote:
            raise HasLeft
    if may_vote and user_id not in table.stop_votes:
        table = replace(table, stop_votes=(*table.stop_votes, user_id))
    # A referee whose own vote is enough stops the match as any player would.
    if overrules and (not may_vote or votes_missing(table) > 0):
        return replace(table, overruled=True).closed(Closing.STOPPED)
    return table


def ask(table: Table, user_id: int, *, moderator: bool) -> Table:
    """Vote to stop. Once play has stopped this is refused, as a vote would then agree to rank."""
    if table.status is Status.STOPPING:
        raise PlayHasStopped
    return vote(table, user_id, moderator=moderator)


def agree_to_rank(table: Table, user_id: int, *, moderator: bool) -> Table:
    """Agree to rank a stopped match. This never begins a vote to stop."""
    return vote(table, user_id, moderator=moderator) if table.status is Status.STOPPING else table


def agree(table: Table, user_id: int) -> Table:
    """Join an open vote. If the other votes have been withdrawn, do not begin a new vote."""
    if not table.stop_votes:
        raise NoOpenVote
    return ask(table, user_id, moderator=False)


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
    stayed = walking_out.stayers(table)
    last = [one for one in table.humans if table.seat_of(one) in stayed] or [table.host]
    return [one for one in last if _may_replace(table, one) and not is_kicked(table, one)]


def close_for_another(table: Table, user_id: int, now: datetime, *, moderator: bool) -> Table:
    """End a match that is not being played, so that the user can open another table."""
    if table.status is Status.STOPPING and user_id in ranking.undecided(table):
        return withdraw(table, user_id)
    if table.status is not Status.PAUSED or not table.policy.can_be_stopped:
        raise ChannelTaken
    if not _may_replace(table, user_id):
        raise NotYoursToEnd
    is_entitled = is_referee(table, user_id, moderator) or user_id in last_players(table)
    if not (is_entitled or now >= anyone_replaces_at(table)):
        raise NotYoursToReplace
    return _left_by(table, user_id).closed(Closing.REPLACED)


def _left_by(table: Table, user_id: int) -> Table:
    """A player who replaces a match that has other people in it has left that match."""
    if user_id not in table.humans or len(table.humans) == 1:
        return table
    return walking_out.follow(table, presence.unseat(table, user_id))


def _may_replace(table: Table, user_id: int) -> bool:
    """Before a round is finished, replacing a table would keep its match from counting."""
    if table.points or user_id not in table.humans:
        return True
    return has_a_say(_left_by(table, user_id), user_id)


def votes_missing(table: Table) -> int:
    """How many more votes stop play. If no voter is present, one vote is enough."""
    present = sum(user_id in table.present for user_id in _voters(table))
    needed = max(present, 1) if takes_every_vote(table) else present // 2 + 1
    return needed - len(table.stop_votes)


def takes_every_vote(table: Table) -> bool:
    """A stop cancels a rated match that has no finished round, so a majority is not enough."""
    return table.terms.rated and table.state is not None and not table.points


def follow_votes(before: Table, table: Table) -> Table:
    """Only a new vote can stop play. If someone's leaving would pass the vote, drop the votes.

    Votes also lapse when a round ends, because they were cast on the earlier totals.
    """
    if not table.stop_votes:
        return table
    if len(table.stop_votes) > len(before.stop_votes):
        return _counted(table)
    if table.status in (Status.STOPPING, Status.CLOSED):
        return table
    table = _without_leavers_votes(table)
    still_stand = votes_missing(table) > 0 and table.points == before.points
    return table if still_stand else replace(table, stop_votes=())


def count_without(table: Table, departed: Iterable[int]) -> Table:
    """Count a vote that has just been cast, after unseating the players who left the server."""
    seated = [user_id for user_id in departed if user_id in table.humans]
    if not seated or table.status in (Status.STOPPING, Status.CLOSED):
        return table
    return _counted(walking_out.follow(table, reduce(presence.unseat, seated, table)))


def _without_leavers_votes(table: Table) -> Table:
    if table.status not in (Status.PLAYING, Status.PAUSED):
        return table
    voters = _voters(table)
    return replace(table, stop_votes=tuple(one for one in table.stop_votes if one in voters))


def _counted(table: Table) -> Table:
    """Stop play if there are enough votes."""
    table = _without_leavers_votes(table)
    if table.closing or not table.stop_votes:
        return table
    if table.status is not Status.STOPPING and votes_missing(table) > 0:
        return table
    # The vote stops play at once. If ranking needs the other players' consent, the table
    # stays open for a while so that they can give it.
    if table.terms.rated and table.points and ranking.undecided(table):
        return replace(table, status=Status.STOPPING)
    return table.closed(Closing.STOPPED)


def _voters(table: Table) -> list[int]:
    """The users with a say who are present or, if none is present, all who have a say."""
    users = [user_id for user_id in table.humans if has_a_say(table, user_id)]
    return [user_id for user_id in users if user_id in table.present] or users


def has_a_say(table: Table, user_id: int) -> bool:
    """Whoever walked out of a rated match cannot end it while someone who stayed could play."""
    has_walked_out = table.seats[table.seat_of(user_id)].has_walked_out
    return not (has_walked_out and table.terms.rated and walking_out.stayers(table))
