"""What follows from any change to a table, before the change is stored."""

from datetime import datetime

from bot.tables import clocks, presence, stopping
from bot.tables.table import Table


def with_consequences(before: Table, after: Table, now: datetime) -> Table:
    """Follow absences before votes, as leaving can make a majority. Then set the clock."""
    table = stopping.follow_votes(presence.follow_absences(after))
    return clocks.follow_change(before, table, now)
