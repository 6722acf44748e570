"""What follows from any change to a table, before the change is stored."""

from datetime import datetime

from bot.tables import clocks, presence, stopping, walking_out
from bot.tables.table import Table


def with_consequences(before: Table, after: Table, now: datetime) -> Table:
    """Follow absences before votes, as leaving can make a majority. Then set the clock."""
    table = presence.follow_absences(walking_out.follow(before, after))
    table = stopping.follow_votes(table)
    return clocks.follow_change(before, table, now)
