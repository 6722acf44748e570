"""Adding ranked matches to the standings and statistics.

A match that has just ended and a rebuild of every match take this one path, so they agree.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import astuple
from itertools import permutations, zip_longest

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.computer.levels import Level
from bot.league.ratings import Skill, rate
from bot.league.results import Result
from bot.storage.models.league import Career, CharacterWins, Rivalry, SeasonTally, Seat, Standing
from bot.storage.upsert import add_counts

RATED = "rated"
"""The board for matches between humans. The other boards are named for a computer's level."""

RATINGS_KEPT = 50

_Counts = defaultdict[tuple[object, ...], Counter[str]]


def board_of(result: Result) -> str:
    """Against computers of mixed levels, the weakest decides: it is the one that feeds wins."""
    if len(result.humans) > 1:
        return RATED
    levels = {seat.level for seat in result.seats}
    return next(level for level in Level if level in levels)


async def count(session: AsyncSession, guild_id: int, results: Sequence[Result]) -> None:
    """Count a locked server's ranked matches, given in the order in which they ended."""
    results = [result for result in results if result.humans]
    users = {user_id for result in results for user_id in result.humans}
    seasons = {result.match.season for result in results}
    standings = await session.scalars(
        select(Standing).where(
            Standing.user_id.in_(users), Standing.guild_id == guild_id, Standing.season.in_(seasons)
        )
    )
    careers = await session.scalars(
        select(Career).where(Career.user_id.in_(users), Career.guild_id == guild_id)
    )
    books = _Books(guild_id, standings.all(), careers.all())
    for result in results:
        books.enter(result)
    session.add_all([*books.standings.values(), *books.careers.values()])
    await add_counts(session, Rivalry, books.rivalries)
    await add_counts(session, CharacterWins, books.character_wins)
    await add_counts(session, SeasonTally, books.season_tallies)


class _Books:
    """The rows that some matches change. Plain counts hold only what is to be added to them."""

    def __init__(
        self, guild_id: int, standings: Sequence[Standing], careers: Sequence[Career]
    ) -> None:
        self.guild_id = guild_id
        self.standings: dict[tuple[object, ...], Standing] = {
            (row.user_id, row.season, row.game, row.board): row for row in standings
        }
        self.careers = {(row.user_id, row.game): row for row in careers}
        self.rivalries: _Counts = defaultdict(Counter)
        self.character_wins: _Counts = defaultdict(Counter)
        self.season_tallies: _Counts = defaultdict(Counter)

    def enter(self, result: Result) -> None:
        board, humans, game = board_of(result), result.humans, result.match.game
        standings = [self._standing(user_id, result, board) for user_id in humans]
        for standing, (user_id, seat) in zip(standings, humans.items(), strict=True):
            standing.name = seat.name
            standing.matches += 1
            standing.wins += seat.place == 1
            standing.points += seat.total or 0
            standing.merit = standing.wins
            career = self._career(user_id, game)
            _add_place(career, _place(seat))
            self._add_rounds(career, result, seat.seat)
        if board == RATED:
            _rate(standings, list(humans.values()))
        for (user_id, seat), (rival_id, rival) in permutations(humans.items(), 2):
            lead = _place(rival) - _place(seat)
            how = "ahead" if lead > 0 else "behind" if lead < 0 else "tied"
            self.rivalries[user_id, self.guild_id, rival_id, game][how] += 1

    def _add_rounds(self, career: Career, result: Result, seat: int) -> None:
        tallies: Counter[str] = Counter()
        for score in result.scores:
            tallies.update(score.tallies[seat])
            if career.best_round is None or score.points[seat] > career.best_round:
                career.best_round = score.points[seat]
            if birthday := score.won_with[seat]:
                key = (career.user_id, self.guild_id, career.game, *astuple(birthday))
                self.character_wins[key]["wins"] += 1
        for name, more in tallies.items():
            key = (self.guild_id, result.match.season, career.game, name)
            self.season_tallies[key]["total"] += more
        tallies.update(career.tallies)
        career.tallies = dict(tallies)
        career.rounds += len(result.scores)

    def _standing(self, user_id: int, result: Result, board: str) -> Standing:
        season, game = result.match.season, result.match.game
        key = (user_id, season, game, board)
        if key not in self.standings:
            self.standings[key] = Standing(
                user_id=user_id,
                guild_id=self.guild_id,
                season=season,
                game=game,
                board=board,
                wins=0,
                matches=0,
                points=0,
                recent_ratings=[],
            )
        return self.standings[key]

    def _career(self, user_id: int, game: str) -> Career:
        if (user_id, game) not in self.careers:
            self.careers[user_id, game] = Career(
                user_id=user_id,
                guild_id=self.guild_id,
                game=game,
                places=[],
                streak=0,
                best_streak=0,
                rounds=0,
                tallies={},
            )
        return self.careers[user_id, game]


def _place(seat: Seat) -> int:
    assert seat.place, "a match is placed before it is counted"
    return seat.place


def _add_place(career: Career, place: int) -> None:
    this_time = [0] * (place - 1) + [1]
    career.places = [sum(pair) for pair in zip_longest(career.places, this_time, fillvalue=0)]
    career.streak = career.streak + 1 if place == 1 else 0
    career.best_streak = max(career.best_streak, career.streak)


def _rate(standings: Sequence[Standing], seats: Sequence[Seat]) -> None:
    skills = [
        Skill() if row.mu is None or row.sigma is None else Skill(row.mu, row.sigma)
        for row in standings
    ]
    rated = rate(skills, [_place(seat) for seat in seats])
    for standing, seat, before, after in zip(standings, seats, skills, rated, strict=True):
        seat.rating_before, seat.rating_after = before.rating, after.rating
        standing.mu, standing.sigma, standing.merit = after.mu, after.sigma, after.rating
        so_far = standing.recent_ratings or [before.rating]
        standing.recent_ratings = [*so_far, after.rating][-RATINGS_KEPT:]
