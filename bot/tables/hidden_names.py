"""Names that a moderator has hidden, at an open table.

A view is made without the database, so a table stores the setting on each seat and theme. The
state keeps every name, because a moderator may show them again.
"""

from dataclasses import replace
from functools import reduce

from msgspec import structs
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league.members import members
from bot.league.themes import Theme
from bot.rules.contract import redacted
from bot.tables.table import Table


async def with_hidden_names(session: AsyncSession, table: Table) -> Table:
    """Copy each player's setting to their seat, before the first deal."""
    if table.rules.birthdays_needed:
        for member in (await members(session, table.guild_id, table.humans)).values():
            if member.names_hidden:
                table = table.with_seat(table.seat_of(member.user_id), names_hidden=True)
    return table


def set_names_hidden(table: Table, user_id: int, hidden: bool) -> Table:
    """Copy a change of a member's setting to their seat, and to the themes that they made."""

    def marked(theme: Theme) -> Theme:
        return structs.replace(theme, names_hidden=hidden) if theme.author_id == user_id else theme

    played = table.terms.theme
    if any(theme and theme.author_id == user_id for theme in (played, *table.themes)):
        terms = replace(table.terms, theme=marked(played) if played else None)
        table = replace(table, terms=terms, themes=tuple(map(marked, table.themes)))
    if user_id not in table.humans:
        return table
    return table.with_seat(table.seat_of(user_id), names_hidden=hidden)


def seen_by(table: Table, viewer: int | None) -> Table:
    """The table without the names that are hidden from a seat, or for None from the channel.

    A hidden theme's names are hidden from every seat, even its author's. Never store the result.
    """
    if theme := table.terms.theme:
        hidden = [*range(len(table.seats))] if theme.names_hidden else []
    else:
        hidden = [n for n, seat in enumerate(table.seats) if seat.names_hidden and n != viewer]
    if not hidden or table.state is None:
        return table
    return replace(
        table,
        state=reduce(table.rules.redacted, hidden, table.state),
        recent=tuple(redacted(event, hidden) for event in table.recent),
    )
