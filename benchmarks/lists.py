"""How much a list decides: a normal computer's wins by how many two-card hands its list has.

It plays three normal computers with random lists, to 15 points.

    python -m benchmarks.lists [--matches 1000]
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

from bot.computer.levels import Level
from bot.rosters.limits import IN_PLAY
from bot.rules.contract import Birthday
from bot.rules.toyon.spelling import DATES, is_two_card_date
from bot.simulation.match import Plan, Played, play_match
from bot.simulation.summary import Summary

PLAN = Plan("toyon", (Level.NORMAL,) * 4, {"target": 15}, "lists")


def play(two_card_hands: int, number: int) -> Played:
    dates = Random(number).sample(DATES, len(DATES))
    quick = {tuple(sorted(date)): date for date in dates if is_two_card_date(*date)}
    slow = [date for date in dates if not is_two_card_date(*date)]
    chosen = [*list(quick.values())[:two_card_hands], *slow][:IN_PLAY]
    return play_match(PLAN, number, tuple(Birthday("", *date) for date in chosen))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1000)
    matches = parser.parse_args().matches
    print("two-card hands   wins   95% interval")
    with ProcessPoolExecutor() as pool:
        for hands in range(0, IN_PLAY + 1, 3):
            summary = Summary(PLAN)
            for played in pool.map(partial(play, hands), range(matches), chunksize=20):
                summary.add(played)
            first = summary.figures()["players"][0]
            low, high = first["interval"]
            print(f"{hands:<15}{first['win_share']:>6.1%}   {low:.1%} to {high:.1%}", flush=True)


if __name__ == "__main__":
    main()
