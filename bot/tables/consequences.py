"""What follows from any change to a table, before the change is stored."""

from datetime import datetime

from bot.tables import clocks, presence, stopping
from bot.tables.table import Table


def with_consequences(before: Table, after: Table, now: datetime) -> Table:
    """Absences come first, as they can make a majority. The clock is for whatever is left."""
    table = stopping.follow_votes(presence.follow_absences(after))
    return clocks.follow_change(before, table, now)
