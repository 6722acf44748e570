"""Adding ranked matches to the statistics."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import astuple
from itertools import permutations, zip_longest

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league.results import Result, place_of
from bot.storage.models.league import Career, CharacterWins, Rivalry, SeasonTally
from bot.storage.upsert import add_counts

_Counts = defaultdict[tuple[object, ...], Counter[str]]


async def count(session: AsyncSession, guild_id: int, results: Sequence[Result]) -> None:
    """Count a locked server's ranked matches, given in the order in which they ended."""
    users = {user_id for result in results for user_id in result.humans}
    query = select(Career).where(Career.user_id.in_(users), Career.guild_id == guild_id)
    figures = _Statistics(guild_id, await session.scalars(query))
    for result in results:
        if not result.match.voided:
            figures.enter(result)
    session.add_all(figures.careers.values())
    await add_counts(session, Rivalry, figures.rivalries)
    await add_counts(session, CharacterWins, figures.character_wins)
    await add_counts(session, SeasonTally, figures.season_tallies)


class _Statistics:
    """The rows that some matches change. Plain counts hold only what is to be added to them."""

    def __init__(self, guild_id: int, careers: Iterable[Career]) -> None:
        self.guild_id = guild_id
        self.careers = {(row.user_id, row.game): row for row in careers}
        self.rivalries: _Counts = defaultdict(Counter)
        self.character_wins: _Counts = defaultdict(Counter)
        self.season_tallies: _Counts = defaultdict(Counter)

    def enter(self, result: Result) -> None:
        humans, game = result.counted_humans, result.match.game
        for user_id, seat in humans.items():
            career = self._career(user_id, game)
            _add_place(career, place_of(seat))
            self._add_rounds(career, result, seat.seat)
        for (user_id, seat), (rival_id, rival) in permutations(humans.items(), 2):
            lead = place_of(rival) - place_of(seat)
            how = "ahead" if lead > 0 else "behind" if lead < 0 else "tied"
            self.rivalries[user_id, self.guild_id, rival_id, game][how] += 1

    def _add_rounds(self, career: Career, result: Result, seat: int) -> None:
        tallies: Counter[str] = Counter()
        for score in result.scores:
            tallies.update(score.tallies[seat])
            if career.best_round is None or score.points[seat] > career.best_round:
                career.best_round = score.points[seat]
            # A theme's characters are dealt, so they are nobody's favourites.
            if (birthday := score.won_with[seat]) and result.match.theme_id is None:
                key = (career.user_id, self.guild_id, career.game, *astuple(birthday))
                self.character_wins[key]["wins"] += 1
        for name, more in tallies.items():
            key = (self.guild_id, result.match.season, career.game, name)
            self.season_tallies[key]["total"] += more
        tallies.update(career.tallies)
        career.tallies = dict(tallies)
        career.rounds += len(result.scores)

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


def _add_place(career: Career, place: int) -> None:
    this_time = [0] * (place - 1) + [1]
    career.places = [sum(pair) for pair in zip_longest(career.places, this_time, fillvalue=0)]
    career.streak = career.streak + 1 if place == 1 else 0
    career.best_streak = max(career.best_streak, career.streak)
