"""Gathering players before the first deal."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from bot.league.themes import Theme, with_id
from bot.rules import GAMES
from bot.rules.shuffle import new_seed
from bot.tables import consent
from bot.tables.refusals import (
    AlreadyCalled,
    AlreadyStarted,
    HostIsActive,
    Kicked,
    NoSuchLength,
    NoSuchTheme,
    NotHost,
    RunByTournament,
    TableFull,
)
from bot.tables.table import Closing, Seat, Status, Table, Venue
from bot.tables.terms import Offer, Terms


def new_lobby(
    table_id: int, venue: Venue | None, terms: Terms, people: Sequence[Seat], computers: int
) -> Table:
    """The first person is the host. Raise ValueError unless a lobby can open on these terms."""
    rules, host = GAMES.get(terms.game), people[0].user_id
    if not (rules and host and computers in range(rules.seats[-1] - len(people) + 1)):
        raise ValueError("no such table")
    if len({seat.user_id for seat in people}) < len(people):
        raise ValueError("someone is seated twice")
    terms = terms.changed(options=rules.stated_options(terms.options))
    return Table(table_id, venue, terms, new_seed(), host, (*people, *[Seat()] * computers))


def without_host(
    table_id: int, venue: Venue, terms: Terms, seats: Sequence[Seat], opener: str
) -> Table:
    """A tournament's lobby, whose seats are given."""
    return Table(table_id, venue, terms, new_seed(), 0, tuple(seats), opener=opener)


def has_nothing_to_wait_for(table: Table) -> bool:
    """Whether the table has the only number of players that its game takes."""
    return list(table.rules.seats) == [len(table.seats)]


def is_full_of_others(table: Table, user_id: int) -> bool:
    humans = table.humans
    full = table.status is Status.LOBBY and len(humans) == table.rules.seats[-1]
    return full and user_id not in humans


def join(table: Table, user_id: int, name: str, seen: Offer | None = None) -> Table:
    """Take a seat, from a computer if the table is full. A seated user accepts the terms.

    `seen` is what the user was shown, if that may not be the lobby's present terms.
    """
    check_lobby(table)
    seen = seen or table.offer
    if user_id in table.humans:
        return consent.accept(table, user_id, seen)
    if user_id in table.turned_away:
        raise Kicked
    if is_full_of_others(table, user_id):
        raise TableFull
    humans, computers = _split(table)
    if _is_full(table):
        computers = computers[:-1]
    joined = replace(table, seats=(*humans, Seat(user_id, name), *computers))
    return consent.note_joining(table, joined, user_id, seen)


def leave(table: Table, user_id: int) -> Table:
    check_lobby(table)
    leaver = table.seat_of(user_id)
    table = replace(
        table,
        seats=table.seats[:leaver] + table.seats[leaver + 1 :],
        stop_votes=tuple(voter for voter in table.stop_votes if voter != user_id),
    )
    return table if table.humans else table.closed(Closing.STOPPED)


def add_computer(table: Table, user_id: int) -> Table:
    table = _as_host(table, user_id)
    if _is_full(table):
        raise TableFull
    return consent.note_change(table, replace(table, seats=(*table.seats, Seat())), user_id)


def remove_computer(table: Table, user_id: int) -> Table:
    table = _as_host(table, user_id)
    humans, computers = _split(table)
    return consent.note_change(table, replace(table, seats=humans + computers[:-1]), user_id)


def set_length(table: Table, user_id: int, length: int) -> Table:
    table = _as_host(table, user_id)
    option = table.rules.length_option
    if length not in table.rules.options[option].allowed:
        raise NoSuchLength
    options = {**table.terms.options, option: length}
    return consent.change_terms(table, replace(table.terms, options=options), user_id)


def set_rated(table: Table, user_id: int, rated: bool) -> Table:
    """Making it rated also goes back to the server's standard rules, and to the season's theme."""
    table = _as_host(table, user_id)
    terms = table.terms
    if rated:
        theme = with_id(table.themes, terms.season_theme_id) or terms.theme
        terms = terms.with_house_rules(terms.standard_rules).changed(theme=theme)
    return consent.change_terms(table, terms.changed(rated=rated), user_id)


def set_house_rules(table: Table, user_id: int, chosen: Mapping[str, int]) -> Table:
    table = _as_host(table, user_id)
    return consent.change_terms(table, table.terms.with_house_rules(chosen), user_id)


def set_theme(table: Table, user_id: int, theme_id: int | None) -> Table:
    table = _as_host(table, user_id)
    theme = with_id(table.themes, theme_id)
    if theme is None and theme_id is not None:
        raise NoSuchTheme
    return consent.change_terms(table, table.terms.changed(theme=theme), user_id)


def use_call(table: Table, user_id: int) -> Table:
    """Use the lobby's one Call players. A new host does not get another."""
    table = _as_host(table, user_id)
    if table.has_called:
        raise AlreadyCalled
    if len(table.humans) == table.rules.seats[-1]:
        raise TableFull
    return replace(table, has_called=True)


def give_call_back(table: Table) -> Table:
    return replace(table, has_called=False)


def offer_themes(table: Table, themes: Sequence[Theme]) -> Table:
    """Update the themes that a lobby offers. If the chosen theme is deleted, use own lists.

    A tournament's lobby keeps the tournament's theme.
    """
    if table.status is not Status.LOBBY or not table.rules.birthdays_needed:
        return table
    terms = table.terms
    season = with_id(themes, terms.season_theme_id)
    theme = terms.theme
    if theme and not terms.tournament_id:
        theme = with_id(themes, theme.id)
    terms = terms.changed(theme=theme, season_theme_id=season.id if season else None)
    return consent.change_terms(replace(table, themes=tuple(themes)), terms)


def check_host(table: Table, user_id: int) -> None:
    check_lobby(table)
    if user_id != table.host:
        raise NotHost


def fill(table: Table, user_id: int, now: datetime) -> Table:
    """The table as it starts: with computers, if there are too few to play."""
    check_lobby(table)
    if user_id not in table.humans:
        raise NotHost
    if user_id != table.host and table.host_idle_at and now < table.host_idle_at:
        raise HostIsActive(table.host_idle_at)
    table = replace(consent.for_start(table, now), turned_away=(), host_idle_at=None, themes=())
    if len(table.seats) in table.rules.seats:
        return table
    missing = table.rules.usual_seats - len(table.seats)
    return replace(table, seats=table.seats + (Seat(),) * missing)


def _split(table: Table) -> tuple[tuple[Seat, ...], tuple[Seat, ...]]:
    humans = len(table.humans)
    return table.seats[:humans], table.seats[humans:]


def _is_full(table: Table) -> bool:
    return len(table.seats) == table.rules.seats[-1]


def check_lobby(table: Table) -> None:
    if table.status is not Status.LOBBY:
        raise AlreadyStarted
    if not table.policy.has_host:
        raise RunByTournament


def _as_host(table: Table, user_id: int) -> Table:
    """Refuse anyone but the host, and note that the host is not idle."""
    check_host(table, user_id)
    return replace(table, host_idle_at=None)
