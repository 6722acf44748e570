"""Whether the coach is right, in default matches of each game.

    python -m benchmarks.coach

One seat is reviewed, and the others are normal computers. Each flagged decision is tried again in
fresh rollouts, ten times as many as its verdict had. A blunder is a random legal move, put in
place of one of hard's, that rollouts of its own show to cost at least `CLEAR_BLUNDER`.
"""

import argparse
import asyncio
from collections.abc import Sequence
from random import Random
from statistics import mean, stdev
from time import process_time
from typing import Any

from bot.coach.analysis import Analysis
from bot.coach.decisions import Decision, decisions
from bot.coach.findings import Finding, Review
from bot.coach.registry import COACHES
from bot.coach.rollouts import Trial, try_out
from bot.computer import players
from bot.computer.levels import Level
from bot.rules import GAMES
from bot.rules.contract import Birthday, Setup
from bot.rules.toyon.spelling import DATES
from bot.simulation.summary import interval
from tests.support.logs import Made, at_random, here, log_of, made_by

CLEAR_BLUNDER = {"kinotake": 25, "toyon": 1}
"""In points: about what a round moves one Kinotake total against another, and an Agari."""
BLUNDER_GUESSES = (10, 200)
"""A glance, and for a move that still looks like a blunder, its measurement."""
RECHECK = 10


class Match:
    """A default match in which one seat plays at some level."""

    def __init__(self, game: str, level: Level, seed: str) -> None:
        rules, chance = GAMES[game], Random(seed)
        lists = tuple(
            tuple(Birthday("", *date) for date in chance.sample(DATES, rules.birthdays_needed))
            for _ in range(rules.usual_seats)
        )
        self.game, self.level, self.seed = game, level, seed
        self.setup = Setup(rules.usual_seats, seed, rules.defaults, lists)
        self.seat = chance.randrange(rules.usual_seats)
        self.made = self.played_after([])

    def played_after(self, opening: Sequence[Made]) -> list[Made]:
        """The match that begins with these moves."""
        given = iter([(move.seat, move.action) for move in opening if move.seat is not None])
        chance = Random(self.seed)

        def choose(state: Any) -> tuple[int, Any]:
            return next(given, None) or self._next_move(state, str(chance.random()))

        return made_by(self.game, self.setup, choose)

    def decisions(self, made: Sequence[Made]) -> list[Decision]:
        return decisions(log_of(self.game, self.setup, made, self.seat))

    def _next_move(self, state: Any, seed: str) -> tuple[int, Any]:
        rules = GAMES[self.game]
        asked = rules.question(state).seat
        for seat in sorted(range(self.setup.seats), key=lambda seat: seat == asked):
            level, view = self.level if seat == self.seat else Level.NORMAL, rules.view(state, seat)
            move = players.choose if seat == asked else players.declares_now
            if action := move(self.game, level, view, seed):
                return seat, action
        raise AssertionError("the seat that is asked always moves")


async def gain(game: str, decision: Decision, better: Any, guesses: int, seed: str) -> float:
    """Over the move played."""
    one, other = await try_out(
        Trial(game, decision, [better, decision.played], guesses, seed), here
    )
    return mean(one.points) - mean(other.points)


def gain_with_the_real_cards(match: Match, decision: Decision, mistake: Finding) -> float:
    """One rollout each, with nothing guessed. Over many mistakes, it shows up biased guesses."""
    coach, view = COACHES[match.game], GAMES[match.game].view
    own = (move.before for move in match.made if move.seat == match.seat)
    real = next(state for state in own if view(state, match.seat) == decision.view)
    moves = mistake.other, decision.played
    better, worse = (coach.play_out(real, match.seat, one) for one in moves)
    return coach.points(better, match.seat) - coach.points(worse, match.seat)


async def reviewed(match: Match, own: Sequence[Decision], times: list[float]) -> Review:
    began = process_time()
    review = await Analysis(match.game, own, match.seed, here).review()
    times.append(process_time() - began)
    return review


async def recheck(match: Match, decision: Decision, mistake: Finding) -> float:
    guesses, seed = (
        RECHECK * COACHES[match.game].verdict_guesses,
        f"{match.seed}/recheck/{mistake.decision}",
    )
    return await gain(match.game, decision, mistake.other, guesses, seed)


async def with_a_blunder(match: Match, seed: str) -> list[Made] | None:
    """The match up to a blunder, which ends it."""
    rules, chance = GAMES[match.game], Random(seed)
    own = [index for index, move in enumerate(match.made) if move.seat == match.seat]
    for attempt, index in enumerate(chance.choices(own, k=300)):
        move, occasion = match.made[index], f"{seed}/{attempt}"
        seat, action = at_random(match.game, occasion)(move.before)
        if seat != match.seat or action == move.action:
            continue
        events = rules.apply(move.before, seat, action).events
        opening = [*match.made[:index], Made(move.before, seat, action, events)]
        decision = match.decisions(opening)[-1]
        for guesses in BLUNDER_GUESSES:
            cost = await gain(match.game, decision, move.action, guesses, f"{occasion}/{guesses}")
            if cost < CLEAR_BLUNDER[match.game]:
                break
        else:
            return opening
    return None


async def finds_a_blunder(match: Match, times: list[float]) -> bool | None:
    opening = await with_a_blunder(match, f"{match.seed}/blunder")
    if opening is None:
        return None
    planted = len(match.decisions(opening)) - 1
    review = await reviewed(match, match.decisions(match.played_after(opening)), times)
    return planted in [mistake.decision for mistake in review.mistakes]


def share(outcomes: Sequence[bool]) -> str:
    if not outcomes:
        return "none"
    low, high = interval(mean(outcomes), len(outcomes))
    return f"{sum(outcomes)} of {len(outcomes)}, {mean(outcomes):.0%} ({low:.0%} to {high:.0%})"


def average(values: Sequence[float]) -> str:
    return f"{mean(values):.2f} ± {stdev(values) / len(values) ** 0.5:.2f}"


async def measure(game: str, matches: int, blunders: int, rechecks: int, seed: str) -> None:
    times: list[float] = []
    flagged, hard = [], []
    print(f"{game}: means ± their standard errors, and shares with 95% intervals")
    for level in Level:
        counts, costs = [], []
        for number in range(matches):
            match = Match(game, level, f"{seed}/{game}/{number}")
            own = match.decisions(match.made)
            mistakes = (await reviewed(match, own, times)).mistakes
            flagged += [(match, own[mistake.decision], mistake) for mistake in mistakes]
            counts.append(len(mistakes))
            costs.append(sum(mistake.points for mistake in mistakes))
            hard += [match] * (level is Level.HARD)
        print(f"  {level:<7}{average(counts)} mistakes a match, costing {average(costs)} points")
    sample = Random(seed).sample(flagged, min(rechecks, len(flagged)))
    gains = [await recheck(*one) for one in sample]
    print(f"  the advice still wins  {share([points > 0 for points in gains])}")
    print(f"  with a named reason    {share([one.reason is not None for *_, one in flagged])}")
    real = [gain_with_the_real_cards(*one) for one in flagged]
    print(f"  their gain, as told    {average([one.points for *_, one in sample])} points")
    print(f"  their gain, afresh     {average(gains)} points")
    estimates = [mistake.points for *_, mistake in flagged]
    print(f"  all {len(estimates):<3} as told        {average(estimates)} points")
    print(f"  with the real cards    {average(real)} points")
    hard += [Match(game, Level.HARD, f"{seed}/{game}/{n}") for n in range(matches, blunders)]
    found = [await finds_a_blunder(match, times) for match in hard[:blunders]]
    print(f"  blunders found         {share([one for one in found if one is not None])}")
    print(f"  CPU a review           {mean(times):.1f} s, at most {max(times):.1f} s", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=list(GAMES), action="append", help="default: both")
    parser.add_argument("--matches", type=int, default=12, help="at each level, at least 2")
    parser.add_argument("--blunders", type=int, default=30, help="one a match")
    parser.add_argument("--rechecks", type=int, default=30, help="drawn from all that are flagged")
    parser.add_argument("--seed", default="measure")
    arguments = vars(parser.parse_args())
    for name in arguments.pop("game") or GAMES:
        asyncio.run(measure(name, **arguments))
