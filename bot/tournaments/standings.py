"""Who is ahead in a tournament, and who stands on its podium."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from bot.league.results import final_places
from bot.league.tournaments import EntrantStatus
from bot.swiss import scoring
from bot.swiss.scoring import Score
from bot.swiss.stages import StageTable, TableResult
from bot.tournaments.tournament import Tournament

PODIUM = 3


def standings(tournament: Tournament) -> dict[int, Score]:
    """Each entrant's score before the final, the best first.

    Entrants who are out of the tournament come last, and are listed only if they were ever seated.
    """
    tables = _before_the_final(tournament)
    scores, placed = [scores_at(table) for table in tables], contenders(tournament)
    tie_break = {} if tournament.has_old_tie_break else scoring.opponents_scores(scores)
    out = sorted({number for table in tables for number in table.players}.difference(placed))
    return scoring.standings(placed, scores, tie_break) | scoring.standings(out, scores, tie_break)


def contenders(tournament: Tournament) -> Sequence[int]:
    """The entrants who have a place in the standings. Seating the final fixes this list."""
    at_the_final = tournament.stages[-1].contenders if tournament.stages else ()
    return at_the_final or tournament.playing


def totals(tournament: Tournament) -> dict[int, Score]:
    """Every entrant's score before the final, in no order."""
    scores = map(scores_at, _before_the_final(tournament))
    return scoring.totals(range(len(tournament.entrants)), scores)


def opponents_scores(tournament: Tournament) -> dict[int, Fraction]:
    return scoring.opponents_scores([scores_at(table) for table in _before_the_final(tournament)])


def scores_at(table: StageTable) -> dict[int, Score]:
    """Each entrant's score at a table. Empty if the table is still playing or was voided."""
    if (result := table.result) is None or table.is_voided:
        return {}
    # A player who never came gets none of the points that the computer scored in their seat.
    points = [0 if seat in result.missed else won for seat, won in enumerate(result.points)]
    return dict(zip(table.players, scoring.table_scores(points, result.forfeits), strict=False))


def still_playing(tournament: Tournament) -> list[int]:
    """The entrants who are still in the tournament, in order of standing."""
    return [
        n for n in standings(tournament) if tournament.entrants[n].entry is EntrantStatus.PLAYING
    ]


def tables_missed(tournament: Tournament) -> Counter[int]:
    """How many tables each entrant missed. The final is left out: missing it costs only a medal."""
    played = _played(_before_the_final(tournament))
    return Counter(number for number, seat, result in played if seat in result.missed)


def podium(tournament: Tournament) -> tuple[int, ...]:
    """The medallists, in the order of the final. The standings break a tie.

    A player gets no medal if they are out of the tournament, played no table to its end, or
    missed the final. A final in which nobody moved gives no medals.
    """
    played = _played(table for stage in tournament.stages for table in stage.tables)
    came = {number for number, seat, result in played if seat in result.played_out}
    ranked = [number for number in still_playing(tournament) if number in came]
    if (final := final_table(tournament)) and final.result:
        if not final.result.has_anyone_moved:
            return ()
        places, missed = places_in_final(tournament), final.result.missed
        moved = {number for seat, number in enumerate(final.players) if seat not in missed}
        ranked = sorted((number for number in ranked if number in moved), key=places.__getitem__)
    return tuple(ranked[:PODIUM])


def places_in_final(tournament: Tournament) -> dict[int, int]:
    final = final_table(tournament)
    if final is None or final.result is None:
        return {}
    places = final_places(final.result.points, final.result.forfeits)
    return dict(zip(final.players, places, strict=False))


def final_table(tournament: Tournament) -> StageTable | None:
    return next((stage.tables[0] for stage in tournament.stages if stage.is_final), None)


def _before_the_final(tournament: Tournament) -> list[StageTable]:
    return [table for stage in tournament.stages if not stage.is_final for table in stage.tables]


def _played(tables: Iterable[StageTable]) -> Iterator[tuple[int, int, TableResult]]:
    """Each entrant's number, seat and result, at every table that has ended and is not voided."""
    for table in tables:
        if table.result and not table.is_voided:
            yield from ((n, seat, table.result) for seat, n in enumerate(table.players))
