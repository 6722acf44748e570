"""Tournaments at a chosen moment. Entrant `n` is the user `100 + n`, and is named `Pn`."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from bot.swiss.seating import Seating
from bot.swiss.stages import TableResult
from bot.tables.kinds import Kind
from bot.tables.table import Venue
from bot.tables.terms import Clock, Terms
from bot.tournaments import schedule
from bot.tournaments.tournament import Entrant, Tournament

NOW = datetime(2027, 1, 1, tzinfo=UTC)
STAGE_TIME = timedelta(minutes=17)
ORGANISER, MANAGER = 1, 2


def user(number):
    return 100 + number


def signing_up(players=6, *, stages=1, clock="normal", **fields):
    terms = Terms("kinotake", {}, clock=Clock(clock), kind=Kind.TOURNAMENT)
    entrants = tuple(Entrant(user(n), f"P{n}") for n in range(players))
    venue = Venue(7, 8, "en", "UTC")
    made = Tournament(9, venue, "Cup", ORGANISER, terms, None, stages, STAGE_TIME, "seed", NOW)
    return replace(made, entrants=entrants, **fields)


def seated(tournament, *tables):
    """At these tables, or as the bot would seat them. Tables have the ids 11, 12, 21 and so on."""
    seating = [Seating(tuple(one), 0) for one in tables] or schedule.next_tables(tournament)
    tournament = schedule.end_break(tournament, seating, NOW)
    for index in tournament.open_tables:
        table_id = 10 * len(tournament.stages) + index + 1
        opened = {"was_opened": True, "were_players_called": True}
        tournament = tournament.with_table(index, id=table_id, thread_id=table_id, **opened)
    return schedule.follow_clock(tournament, NOW)


def played(tournament, *points, forfeits=(), missed=()):
    """Each table ends on these points. `forfeits` and `missed` are seats, at every table."""
    out = (*forfeits, *missed)
    results = {
        index: TableResult(won, out, missed, tuple(s for s in range(len(won)) if s not in out))
        for index, won in enumerate(points)
    }
    return schedule.follow_clock(schedule.with_results(tournament, results), NOW)


def before_the_final():
    """The standings are 0, 3, 1, 4, 2, 5."""
    return played(seated(signing_up(), (0, 1, 2), (3, 4, 5)), (9, 5, 1), (8, 4, 0))


def in_the_final():
    """Its seats hold 0, 3 and 1."""
    return seated(before_the_final())
