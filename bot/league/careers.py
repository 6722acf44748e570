"""Adding ranked matches to a season's statistics, and combining a player's seasons."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import astuple
from itertools import permutations, zip_longest

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league.results import MatchResult, place_of
from bot.storage.models.league import Career, CharacterWins, Rivalry, SeasonTally, Seat
from bot.storage.upsert import add_counts

_Counts = defaultdict[tuple[object, ...], Counter[str]]


async def count(session: AsyncSession, guild_id: int, results: Sequence[MatchResult]) -> None:
    """Count a locked server's ranked matches, given in the order in which they ended."""
    users = {user_id for result in results for user_id in result.humans}
    seasons = {result.match.season for result in results}
    query = select(Career).where(Career.user_id.in_(users), Career.season.in_(seasons))
    figures = _Statistics(guild_id, await session.scalars(query.filter_by(guild_id=guild_id)))
    for result in results:
        if not result.match.voided:
            figures.enter(result)
    session.add_all(figures.careers.values())
    await add_counts(session, Rivalry, figures.rivalries)
    await add_counts(session, CharacterWins, figures.character_wins)
    await add_counts(session, SeasonTally, figures.season_tallies)


def combined(seasons: Iterable[Career]) -> list[Career]:
    """Combine one player's seasons, given oldest first, into a row for each server and game.

    The combined rows have no season, and must not be stored.
    """
    totals: dict[tuple[int, str], Career] = {}
    for season in seasons:
        key = (season.guild_id, season.game)
        if key not in totals:
            totals[key] = _empty(season.user_id, season.guild_id, None, season.game)
        _append(totals[key], season)
    return list(totals.values())


def _append(career: Career, later: Career) -> None:
    """Add `later` to `career`. A winning streak continues into the opening wins of `later`."""
    career.best_streak = max(
        career.best_streak, later.best_streak, career.streak + later.opening_streak
    )
    if _has_only_wins(career):
        career.opening_streak += later.opening_streak
    career.streak = later.streak + (career.streak if _has_only_wins(later) else 0)
    career.places = [sum(pair) for pair in zip_longest(career.places, later.places, fillvalue=0)]
    career.rounds += later.rounds
    bests = (one.best_round for one in (career, later))
    career.best_round = max((best for best in bests if best is not None), default=None)
    tallies = Counter(career.tallies)
    tallies.update(later.tallies)  # unlike +, this keeps totals that are zero or negative
    career.tallies = dict(tallies)


def _has_only_wins(career: Career) -> bool:
    return career.opening_streak == sum(career.places)


def _empty(user_id: int, guild_id: int, season: int | None, game: str) -> Career:
    key = {"user_id": user_id, "guild_id": guild_id, "season": season, "game": game}
    return Career(**key, places=[], opening_streak=0, streak=0, best_streak=0, rounds=0, tallies={})


def _of_one_match(result: MatchResult, seat: Seat) -> Career:
    place = place_of(seat)
    tallies: Counter[str] = Counter()
    for score in result.scores:
        tallies.update(score.tallies[seat.seat])
    return Career(
        places=[0] * (place - 1) + [1],
        **dict.fromkeys(("opening_streak", "streak", "best_streak"), int(place == 1)),
        rounds=len(result.scores),
        best_round=max((score.points[seat.seat] for score in result.scores), default=None),
        tallies=dict(tallies),
    )


class _Statistics:
    """The statistics that a batch of matches changes.

    `careers` holds whole rows. The other fields hold only the amounts to add to the stored rows.
    """

    def __init__(self, guild_id: int, careers: Iterable[Career]) -> None:
        self.guild_id = guild_id
        self.careers: dict[tuple[int, int | None, str], Career] = {
            (row.user_id, row.season, row.game): row for row in careers
        }
        self.rivalries: _Counts = defaultdict(Counter)
        self.character_wins: _Counts = defaultdict(Counter)
        self.season_tallies: _Counts = defaultdict(Counter)

    def enter(self, result: MatchResult) -> None:
        humans, season, game = result.counted_humans, result.match.season, result.match.game
        where = (self.guild_id, season, game)
        for user_id, seat in humans.items():
            if (user_id, season, game) not in self.careers:
                self.careers[user_id, season, game] = _empty(user_id, *where)
            played = _of_one_match(result, seat)
            _append(self.careers[user_id, season, game], played)
            for name, more in played.tallies.items():
                self.season_tallies[*where, name]["total"] += more
            for score in result.scores:
                # A theme's characters are dealt at random, so they do not count as a player's best.
                if (birthday := score.won_with[seat.seat]) and result.match.theme_id is None:
                    self.character_wins[user_id, *where, *astuple(birthday)]["wins"] += 1
        for (user_id, seat), (rival_id, rival) in permutations(humans.items(), 2):
            lead = place_of(rival) - place_of(seat)
            how = "ahead" if lead > 0 else "behind" if lead < 0 else "tied"
            self.rivalries[user_id, self.guild_id, rival_id, season, game][how] += 1
