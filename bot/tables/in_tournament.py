"""What happens only at a tournament's table: Ready in place of Start, and a last round."""

from collections.abc import Sequence
from dataclasses import replace

from bot.league.themes import Theme
from bot.tables import lobby, presence
from bot.tables.table import Closing, Status, Table


def get_ready(table: Table, user_id: int) -> Table:
    """Once the cards are dealt, it takes a latecomer's seat back from the computer."""
    if table.status is not Status.LOBBY:
        return presence.come_back(table, user_id)
    seat = table.seat_of(user_id)
    presence.check_may_return(table.seats[seat])
    return table.with_seat(seat, is_ready=True, away=False)


def set_withdrawn(table: Table, seat: int, has_withdrawn: bool) -> Table:
    """Whoever rejoins the tournament has still to take their seat back."""
    before = table.seats[seat]
    if before.user_id is None or before.has_withdrawn == has_withdrawn:
        return table
    return table.with_seat(seat, has_withdrawn=has_withdrawn, away=before.away or has_withdrawn)


def is_ready_to_deal(table: Table) -> bool:
    return table.is_awaiting_ready and table.everyone_is_ready


def keeps_its_deadline(table: Table) -> bool:
    """Once someone is ready, no outage puts the deal off: the rest can take their seats later."""
    return table.is_awaiting_ready and any(
        seat.is_ready and seat.is_present for seat in table.seats
    )


def as_dealt(table: Table, themes: Sequence[Theme]) -> Table:
    """The computer sits in for whoever is not ready. Nobody can choose a theme for one deleted."""
    seats = tuple(
        replace(seat, away=True) if seat.is_present and not seat.is_ready else seat
        for seat in table.seats
    )
    return replace(lobby.offer_themes(table, themes), seats=seats, themes=(), host_idle_at=None)


def call_last_round(table: Table) -> Table:
    """Between rounds, the one just played was the last."""
    if table.is_last_round:
        return table
    table = replace(table, is_last_round=True)
    return table.closed(Closing.FINISHED) if table.points and not table.question else table
