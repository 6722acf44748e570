"""What follows from a change to a table, and whether that ends the match.

No press ends a match until the user has been told how it would end, and has confirmed that.
Nor does a press place the user last in a match that counts, until they have confirmed that.
"""

from collections.abc import Callable
from datetime import datetime
from zlib import crc32

from bot.rules.contract import Refusal
from bot.tables import clocks, presence, ranking, stopping, walking_out
from bot.tables.table import Change, Status, Table

WALK_OUT_KEY = 1_000_000
"""What the button that confirms walking out carries. No outcome has this `key`."""


class WouldEnd(Refusal):
    """Nothing has changed. `table` is the table as the press would leave it."""

    def __init__(self, table: Table) -> None:
        self.table = table


def with_consequences(before: Table, after: Table, now: datetime) -> Table:
    """Follow absences before votes, as leaving changes who may vote. Then set the clock."""
    table = presence.follow_absences(walking_out.follow(before, after))
    table = stopping.follow_votes(before, table)
    return clocks.follow_change(before, table, now)


def ending(before: Table, after: Table, now: datetime) -> Table | None:
    """The table that a change would leave, if the change would stop play for good or close it."""
    if before.state is None or after is before:
        return None
    table = with_consequences(before, after, now)
    ends = table.status is not before.status and table.status in (Status.STOPPING, Status.CLOSED)
    return table if ends else None


def would_walk_out(table: Table, user_id: int) -> bool:
    """Whether leaving would place the user last in a match that counts and that goes on."""
    counts = table.terms.rated or table.policy.scores_for_tournament
    if not (counts and table.state is not None and user_id in table.present):
        return False
    left = walking_out.follow(table, presence.leave(table, user_id))
    return left.seats[table.seat_of(user_id)].has_walked_out


def key(ended: Table | None) -> int:
    """A number for a confirming button to carry, which differs if the outcome does."""
    if ended is None:
        return 0
    is_ranked, forfeits = ranking.verdict(ended)
    asked = [] if ended.closing else ranking.undecided(ended)
    outcome = is_ranked, sorted(forfeits), ended.totals, asked
    return 1 + crc32(repr(outcome).encode()) % 999_999


def pressed(
    change: Callable[[Table], Table], confirmed: int, now: datetime, table: Table
) -> Change:
    """Make a user's change, unless it ends the match with an outcome that they did not confirm."""
    after = change(table)
    if (ended := ending(table, after, now)) and key(ended) != confirmed:
        raise WouldEnd(ended)
    return Change(after)
