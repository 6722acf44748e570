"""A lobby's players agree to its terms. After a change, Start waits for them to accept or leave."""

from dataclasses import replace
from datetime import datetime

from bot.tables.refusals import TermsNotAccepted
from bot.tables.table import Offer, Status, Table, Terms


def change_terms(table: Table, terms: Terms, by: int | None = None) -> Table:
    """The lobby on other terms, which only the user who changed them has accepted so far."""
    before, table = table.terms.offer, replace(table, terms=terms)
    if not terms.policy.has_host or terms.offer == before:
        return table
    for user_id in table.humans:
        agreed = table.seats[table.seat_of(user_id)].agreed_to or before
        table = _with_agreement(table, user_id, terms.offer if user_id == by else agreed)
    return restart_wait(table)


def note_joining(table: Table, user_id: int, seen: Offer) -> Table:
    """A newcomer has agreed to the terms that they saw, which may be out of date."""
    if seen == table.terms.offer:
        return table
    return restart_wait(_with_agreement(table, user_id, seen))


def accept(table: Table, user_id: int, seen: Offer) -> Table:
    """A press that was made on older terms accepts nothing."""
    is_accepted = user_id in awaited(table) and seen == table.terms.offer
    return _with_agreement(table, user_id, seen) if is_accepted else table


def before_start(table: Table, user_id: int, seen: Offer) -> Table:
    """Pressing Start accepts the terms. If the lobby showed older terms, the wait restarts."""
    if seen != table.terms.offer and user_id in table.humans:
        return restart_wait(table)
    return accept(table, user_id, seen)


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
    seats = tuple(replace(seat, agreed_to=None) for seat in table.seats)
    return replace(table, seats=seats, accept_by=None)


def _with_agreement(table: Table, user_id: int, agreed: Offer) -> Table:
    seat, is_current = table.seat_of(user_id), agreed == table.terms.offer
    if not (is_current or table.seats[seat].agreed_to):
        table = replace(table, times_asked=table.times_asked + 1)
    return table.with_seat(seat, agreed_to=None if is_current else agreed)
