"""What a birthday list does to a rating, by the bot's own rules, players and ratings.

One normal computer keeps the list for seasons of 50 matches to 15 points. The others at its table
have new random lists in each match.

    python -m benchmarks.lists [--seasons 20] [--seats 2 4] [LIST ...]
"""

import argparse
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from itertools import combinations
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from bot.computer.edges import edges
from bot.computer.levels import Level
from bot.league.ratings import Skill, rate
from bot.league.results import totals
from bot.rosters.limits import IN_PLAY
from bot.rules.contract import Birthday, places
from bot.rules.toyon.spelling import DATES
from bot.simulation.match import Plan, play_match

MATCHES = 50
OPTIONS = {"target": 15}
PAIRS_OF_SIX = " ".join(f"{month}/{day}" for month, day in combinations((3, 4, 5, 6, 7, 10), 2))
ORDINARY_SEASONS = 2
"""With random lists all round, the mean rating of a whole table hardly varies."""

List = tuple[Birthday, ...]


class Season(NamedTuple):
    wins: float
    """The first player's share of the matches."""
    ratings: list[int]
    rating_with_no_edges: int


def play_season(seats: int, kept: List, number: int) -> Season:
    plan, chance = (
        Plan("toyon", (Level.NORMAL,) * seats, OPTIONS, f"lists {number}"),
        Random(number),
    )
    skills = without = [Skill()] * seats
    wins = 0.0
    for match in range(MATCHES):
        lists = [_random_list(chance) for _ in range(seats)]
        lists[0] = kept or lists[0]
        played = play_match(plan, match, lists)
        by_seat = places(totals(seats, played.scores))
        finish = [by_seat[played.players.index(player)] for player in range(seats)]
        skills = rate(skills, finish, edges("toyon", OPTIONS, lists))
        without = rate(without, finish)
        wins += (finish[0] == 1) / finish.count(1)
    return Season(wins / MATCHES, [skill.rating for skill in skills], without[0].rating)


def measure(pool: Executor, seats: int, lists: list[List], seasons: int) -> None:
    level = pool.map(partial(play_season, seats, ()), range(-ORDINARY_SEASONS, 0))
    ordinary = fmean(rating for season in level for rating in season.ratings)
    for kept in lists:
        played = list(pool.map(partial(play_season, seats, kept), range(seasons)))
        gains = [season.ratings[0] - ordinary for season in played]
        print(
            f"{seats} seats  wins {fmean(season.wins for season in played):.1%}",
            f"rating {fmean(gains):+.0f} ±{1.96 * stdev(gains) / sqrt(seasons):.0f}",
            f"with no edges {fmean(s.rating_with_no_edges for s in played) - ordinary:+.0f}",
            " ".join(f"{one.month}/{one.day}" for one in kept),
            sep="  ",
            flush=True,
        )


def _random_list(chance: Random) -> List:
    return tuple(Birthday("", *date) for date in chance.sample(DATES, IN_PLAY))


def _read_list(text: str) -> List:
    return tuple(Birthday("", *map(int, date.split("/"))) for date in text.split())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lists", nargs="*", type=_read_list, help='such as "3/4 3/5 ..."')
    parser.add_argument("--seasons", type=int, default=20)
    parser.add_argument("--seats", type=int, nargs="+", default=[2, 4])
    chosen = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        for seats in chosen.seats:
            measure(pool, seats, chosen.lists or [_read_list(PAIRS_OF_SIX)], chosen.seasons)


if __name__ == "__main__":
    main()
