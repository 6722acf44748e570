"""How long seating a tournament's stage takes, and how well it keeps its promises.

python -m benchmarks.seating
"""

import argparse
import time
from collections import Counter
from itertools import combinations
from random import Random
from statistics import mean

from bot.rules import GAMES
from bot.swiss.scoring import standings, table_scores
from bot.swiss.seating import TableSizes, seat


def play(players, sizes, stages, chance):
    """Each stage's seconds of CPU, order of standing and tables, with random results."""
    earlier, scores = [], []
    for _ in range(stages):
        ranked = list(standings(range(players), scores))
        began = time.process_time()
        tables = seat(ranked, sizes, earlier, chance)
        yield time.process_time() - began, ranked, tables
        earlier += tables
        for table in tables:
            points = [chance.randrange(20) for _ in range(len(table.players) + table.computers)]
            scores.append(dict(zip(table.players, table_scores(points), strict=False)))


def repeats(tables):
    """How many times opponents met again, and how many times someone met a computer again."""
    pairs = Counter(pair for t in tables for pair in combinations(sorted(t.players), 2))
    computers = Counter(player for t in tables if t.computers for player in t.players)
    return pairs.total() - len(pairs), computers.total() - len(computers)


def tables_away(ranked, tables):
    """For each player, how many tables lie between theirs and the one of their standing."""
    by_standing = [n for n, table in enumerate(tables) for _ in table.players]
    home = dict(zip(ranked, by_standing, strict=True))
    return [abs(n - home[player]) for n, table in enumerate(tables) for player in table.players]


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seeds", type=int, default=10)
    seeds = range(parser.parse_args().seeds)
    for game, rules in GAMES.items():
        sizes = TableSizes.around(rules.usual_seats, rules.seats)
        for stages in (3, 10):
            runs = (play(120, sizes, stages, Random(seed)) for seed in seeds)
            slowest = max(seconds for run in runs for seconds, _, _ in run)
            print(f"{game}, 120 players, {stages} stages: the slowest seating took {slowest:.3f} s")
        again, away, tournaments = [], [], 0
        for players in range(24, 121):
            for seed in seeds:
                run = list(play(players, sizes, 3, Random(f"{players}/{seed}")))
                again.append(repeats([table for _, _, tables in run for table in tables]))
                away += [n for _, ranked, tables in run[1:] for n in tables_away(ranked, tables)]
                tournaments += 1
        opponents, computers = map(sum, zip(*again, strict=True))
        print(
            f"{game}, {tournaments} tournaments of 24 to 120 players and 3 stages: "
            f"{opponents} repeated opponents, {computers} repeated computers, "
            f"{mean(away):.2f} tables from one's standing on average and {max(away)} at most"
        )


if __name__ == "__main__":
    main()
