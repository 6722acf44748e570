"""What a host or a moderator does to a player at a table."""

from dataclasses import replace

from bot.tables import presence
from bot.tables.refusals import (
    MayNotKick,
    NobodyToKick,
    NoKickInTournament,
    PlayHasStopped,
    PlaysHere,
    ResultIsFixed,
)
from bot.tables.table import Status, Table


def is_kicked(table: Table, user_id: int) -> bool:
    in_match = any(seat.kicked for seat in table.seats if seat.user_id == user_id)
    return in_match or user_id in table.turned_away


def is_referee(table: Table, user_id: int, moderator: bool) -> bool:
    """Whether a user has a moderator's powers here. Nobody has them in their own rated match."""
    is_own_match = table.terms.rated and table.state is not None and user_id in table.humans
    return moderator and not is_own_match


def kick(table: Table, by: int, moderator: bool, user_id: int) -> Table:
    """Remove a player for good. In a match, the computer plays their seat."""
    if not table.policy.allows_kicks:
        raise NoKickInTournament
    _check_may_kick(table, by, moderator)
    is_lobby, is_seated = _has_a_host(table), user_id in table.humans
    if is_kicked(table, user_id) or not (is_lobby or is_seated):
        raise NobodyToKick
    if table.status is Status.STOPPING:  # a kick would rank it without the others' consent
        raise PlayHasStopped
    if not is_lobby:
        # The moderator may be a player who walked out and then deleted their data.
        if table.seat_of(user_id) == presence.indispensable_seat(table):
            raise ResultIsFixed
        return table.with_seat(table.seat_of(user_id), away=True, kicked=True)
    # A user with no seat is turned away too, or they could dodge a kick by leaving just before it.
    idle_at = None if by == table.host else table.host_idle_at
    table = replace(table, turned_away=(*table.turned_away, user_id), host_idle_at=idle_at)
    return presence.unseat(table, user_id) if is_seated else table


def readmit(table: Table, by: int, moderator: bool, user_id: int) -> Table:
    """Let a kicked player join again, or take their seat back."""
    _check_may_kick(table, by, moderator)
    if not is_kicked(table, user_id):
        raise NobodyToKick
    if user_id in table.turned_away:
        return replace(table, turned_away=tuple(u for u in table.turned_away if u != user_id))
    return table.with_seat(table.seat_of(user_id), kicked=False)


def _has_a_host(table: Table) -> bool:
    return table.status is Status.LOBBY and table.policy.has_host


def _check_may_kick(table: Table, by: int, moderator: bool) -> None:
    if not (moderator or (_has_a_host(table) and by == table.host)):
        raise MayNotKick
    if moderator and not is_referee(table, by, moderator):
        raise PlaysHere
