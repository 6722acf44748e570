"""Who is ahead in a tournament, and who stands on its podium."""

from collections import Counter
from collections.abc import Iterator

from bot.league.results import final_places
from bot.league.tournaments import Entry
from bot.swiss import scoring
from bot.swiss.scoring import Score
from bot.tournaments.tournament import StageTable, TableResult, Tournament

PODIUM = 3


def standings(tournament: Tournament) -> dict[int, Score]:
    """By entrant, the best first. Those who are out come last, and only if they were seated.

    The final is no part of it.
    """
    tables = [table for stage in tournament.stages if not stage.is_final for table in stage.tables]
    scores = [scores_at(table) for table in tables]
    playing = tournament.playing
    out = {number for table in tables for number in table.players}.difference(playing)
    return scoring.standings(playing, scores) | scoring.standings(sorted(out), scores)


def scores_at(table: StageTable) -> dict[int, Score]:
    """By entrant, once it has ended."""
    if (result := table.result) is None:
        return {}
    # What the computer won or lost for someone who never came is not theirs.
    points = [0 if seat in result.missed else won for seat, won in enumerate(result.points)]
    return dict(zip(table.players, scoring.table_scores(points, result.forfeits), strict=False))


def still_playing(tournament: Tournament) -> list[int]:
    """In order of standing."""
    return [n for n in standings(tournament) if tournament.entrants[n].entry is Entry.PLAYING]


def tables_missed(tournament: Tournament) -> Counter[int]:
    return Counter(number for number, seat, result in _played(tournament) if seat in result.missed)


def podium(tournament: Tournament) -> tuple[int, ...]:
    """The finalists as the final placed them, and then the rest. The standings break a tie.

    It has nobody who is out of the tournament, or who played no table out.
    """
    came = {number for number, seat, result in _played(tournament) if seat in result.played_out}
    ranked = [number for number in still_playing(tournament) if number in came]
    places = places_in_final(tournament)
    ranked.sort(key=lambda number: (number not in places, places.get(number, 0)))
    return tuple(ranked[:PODIUM])


def places_in_final(tournament: Tournament) -> dict[int, int]:
    final = final_table(tournament)
    if final is None or final.result is None:
        return {}
    places = final_places(final.result.points, final.result.forfeits)
    return dict(zip(final.players, places, strict=False))


def final_table(tournament: Tournament) -> StageTable | None:
    return next((stage.tables[0] for stage in tournament.stages if stage.is_final), None)


def _played(tournament: Tournament) -> Iterator[tuple[int, int, TableResult]]:
    """Each entrant and their seat, at each table that has ended."""
    for stage in tournament.stages:
        for table in stage.tables:
            if table.result:
                yield from ((n, seat, table.result) for seat, n in enumerate(table.players))
