"""A lobby's players agree to its terms. After a change, Start waits for them to accept or leave."""

from dataclasses import replace
from datetime import datetime

from bot.tables.refusals import TermsNotAccepted
from bot.tables.table import Status, Table
from bot.tables.terms import Offer, Terms


def change_terms(table: Table, terms: Terms, by: int | None = None) -> Table:
    return note_change(table, replace(table, terms=terms), by)


def note_change(before: Table, table: Table, by: int | None) -> Table:
    """If the offer has changed, only the user who changed it has accepted it so far."""
    if not table.policy.has_host or table.offer == before.offer:
        return table
    for user_id in table.humans:
        agreed = table.seats[table.seat_of(user_id)].agreed_to or before.offer
        table = _accepted(table, user_id) if user_id == by else _agreed(table, user_id, agreed)
    return restart_wait(table)


def note_joining(before: Table, table: Table, user_id: int, seen: Offer) -> Table:
    """A newcomer has agreed to the terms that they saw, which may be out of date.

    A computer that gives up its seat to the newcomer is no change that anyone must accept.
    """
    for other in awaited(table):
        if table.seats[table.seat_of(other)].agreed_to == table.offer:
            table = _agreed(table, other, table.offer)
    if seen in (before.offer, table.offer):
        return table
    return restart_wait(_agreed(table, user_id, seen))


def accept(table: Table, user_id: int, seen: Offer) -> Table:
    """A press that was made on older terms accepts nothing."""
    was_asked = table.seats[table.seat_of(user_id)].mention
    return _accepted(table, user_id) if was_asked and seen == table.offer else table


def before_start(table: Table, user_id: int, seen: Offer) -> Table:
    """Pressing Start accepts the terms. If the lobby showed older terms, the wait restarts."""
    if user_id not in table.humans:
        return table
    return accept(table, user_id, seen) if seen == table.offer else restart_wait(table)


def restart_wait(table: Table) -> Table:
    """Clear `accept_by`, so that `clocks` gives the awaited players the full time again."""
    return replace(table, accept_by=None) if awaited(table) else table


def awaited(table: Table) -> list[int]:
    """The users who joined on other terms, and have not accepted these."""
    if table.status is not Status.LOBBY:
        return []
    return [seat.user_id for seat in table.seats if seat.user_id and seat.agreed_to]


def for_start(table: Table, now: datetime) -> Table:
    """Refuse while anyone may still be reading the terms. Otherwise forget the older terms."""
    if awaited(table) and not (table.accept_by and table.accept_by <= now):
        raise TermsNotAccepted(table.accept_by)
    seats = tuple(replace(seat, agreed_to=None, mention=0) for seat in table.seats)
    return replace(table, seats=seats, accept_by=None)


def _accepted(table: Table, user_id: int) -> Table:
    return table.with_seat(table.seat_of(user_id), agreed_to=None, mention=0)


def _agreed(table: Table, user_id: int, agreed: Offer) -> Table:
    """A player keeps one mention until they accept, even if the terms change back and forth."""
    seat, is_current = table.seat_of(user_id), agreed == table.offer
    if not (is_current or table.seats[seat].mention):
        table = replace(table, times_asked=table.times_asked + 1)
        table = table.with_seat(seat, mention=table.times_asked)
    return table.with_seat(seat, agreed_to=None if is_current else agreed)
