"""Ending a match early."""

from dataclasses import replace

from bot.tables.table import Closing, Status, Table


def vote(table: Table, user_id: int, *, moderator: bool) -> Table:
    """Ask to stop. A moderator needs no majority, and no seat."""
    if moderator and user_id not in table.humans:
        return table.closed(Closing.STOPPED)
    table.seat_of(user_id)
    if user_id not in table.stop_votes:
        table = replace(table, stop_votes=(*table.stop_votes, user_id))
    return _stop(table) if moderator else table


def withdraw(table: Table, user_id: int) -> Table:
    """Take a vote back or, once play has stopped, refuse to have the match ranked."""
    table.seat_of(user_id)
    table = replace(table, stop_votes=tuple(v for v in table.stop_votes if v != user_id))
    return table.closed(Closing.STOPPED) if table.status is Status.STOPPING else table


def close_for_another(table: Table, user_id: int) -> Table:
    """Close a table that nobody is playing at, for someone who wants to open another."""
    if table.status is Status.PAUSED:
        return table.closed(Closing.REPLACED)
    # An outsider must not cost the players their chance to have the match ranked.
    if table.status is Status.STOPPING and user_id in table.humans:
        return table.closed(Closing.STOPPED)
    return table


def votes_missing(table: Table) -> int:
    """How many more of the players present must ask, to make a majority."""
    voters = {*table.present, *table.stop_votes}
    return len(voters) // 2 + 1 - len(table.stop_votes)


def follow_votes(table: Table) -> Table:
    """Stop if there is a majority, which someone leaving can also bring about."""
    if table.status is Status.CLOSED:
        return table
    return _stop(table) if table.status is Status.STOPPING or votes_missing(table) <= 0 else table


def is_ranked(table: Table) -> bool:
    agreed = table.closing is Closing.STOPPED and not undecided(table)
    return table.closing is Closing.FINISHED or (agreed and bool(table.points))


def undecided(table: Table) -> list[int]:
    return [user_id for user_id in table.humans if user_id not in table.stop_votes]


def _stop(table: Table) -> Table:
    # Ranking takes everyone's consent, but a majority comes first. So that the last player
    # to reach the button can still agree, the table waits a moment before it closes.
    waiting_for = undecided(table)
    if table.points and waiting_for and set(waiting_for) <= set(table.present):
        return replace(table, status=Status.STOPPING)
    return table.closed(Closing.STOPPED)
