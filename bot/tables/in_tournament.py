"""What happens only at a tournament's table: Ready, withdrawals, a hold and a last round."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from bot.league.results import Forfeit
from bot.league.themes import Theme
from bot.rules.seats import with_seat
from bot.tables import clocks, lobby, presence
from bot.tables.refusals import CancelsOwnMatch
from bot.tables.table import Closing, Seat, Status, Table


def get_ready(table: Table, user_id: int) -> Table:
    """Mark a player ready or, after the deal, take their seat back from the computer."""
    if table.status is not Status.LOBBY:
        return presence.come_back(table, user_id)
    seat = table.seat_of(user_id)
    presence.check_may_return(table.seats[seat])
    return table.with_seat(seat, is_ready=True, away=False, excuse=None)


def set_withdrawn(table: Table, seat: int, has_withdrawn: bool, *, removed: bool = False) -> Table:
    """Note that a seat's player has left the tournament, or has rejoined it but is still away.

    A removal excuses nobody who is away or has walked out, or it would be a way round a loss.
    """
    before = table.seats[seat]
    if before.user_id is None or before.has_withdrawn == has_withdrawn:
        return table
    is_excused = removed and not (before.away or before.has_walked_out)
    return table.with_seat(
        seat,
        has_withdrawn=has_withdrawn,
        away=before.away or has_withdrawn,
        excuse=before.excuse or (Forfeit.REMOVED if is_excused else None),
    )


def check_may_cancel(table: Table, user_id: int) -> None:
    """A match with no finished round counts for nothing, so cancelling would dodge a loss."""
    is_at_stake = table.terms.rated and table.state is not None and len(table.humans) > 1
    if is_at_stake and not table.points and user_id in table.humans:
        raise CancelsOwnMatch


def cancel(table: Table, by_seat: int | None) -> Table:
    """Close a cancelled tournament's table. If one of its players cancelled, they have left it."""
    if by_seat is None or table.seats[by_seat].user_id is None:
        return table.closed(Closing.CANCELLED)
    return table.with_seat(by_seat, away=True).closed(Closing.CANCELLED_BY_PLAYER)


def substitute(table: Table, seat: int, player: Seat, now: datetime) -> Table:
    """Give a seat to another player, with the whole wait for Ready, unless it is too late."""
    if table.state is not None:
        return table
    seats = with_seat(table.seats, seat, player)
    return clocks.with_deadline(replace(table, seats=seats, moves_at_new_thread=None), now)


def set_held(table: Table, is_held: bool) -> Table:
    """Pause a table for its tournament, or let it go on."""
    if table.is_held == is_held:
        return table
    if not is_held:
        status = Status.LOBBY if table.state is None else Status.PLAYING
        return replace(table, status=status, is_held=False)
    return replace(table, status=Status.PAUSED, is_held=True)


def in_new_thread(table: Table, thread_id: int) -> Table:
    """Move a held table, and let it go on."""
    venue = replace(table.channel, channel_id=thread_id)
    return replace(set_held(table, False), venue=venue, moves_at_new_thread=table.moves)


def after_long_gap(table: Table) -> Table:
    """The players may have gone, so nobody counts as ready, and the next clock is a full one."""
    seats = tuple(replace(seat, is_ready=False) for seat in table.seats)
    after = replace(table, seats=seats, moves_at_new_thread=None)
    return table if after == table else after


def is_ready_to_deal(table: Table) -> bool:
    return table.is_awaiting_ready and table.everyone_is_ready


def keeps_its_deadline(table: Table) -> bool:
    """Once someone is ready, no outage puts the deal off: the rest can take their seats later."""
    return table.is_awaiting_ready and any(
        seat.is_ready and seat.is_present for seat in table.seats
    )


def as_dealt(table: Table, themes: Sequence[Theme]) -> Table:
    """The computer sits in for whoever is not ready."""
    seats = tuple(
        replace(seat, away=True) if seat.is_present and not seat.is_ready else seat
        for seat in table.seats
    )
    return replace(lobby.offer_themes(table, themes), seats=seats, themes=(), host_idle_at=None)


def call_last_round(table: Table) -> Table:
    """End the match with this round. Between rounds, end it at once."""
    if table.is_last_round:
        return table
    table = replace(table, is_last_round=True)
    return table.closed(Closing.FINISHED) if table.points and not table.question else table
