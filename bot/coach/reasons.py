"""Why one move did worse than another."""

from statistics import fmean

from bot.coach.findings import Reason
from bot.coach.registry import COACHES
from bot.coach.rollouts import Results

LEAST_EXPLAINED = 0.2
"""A reason must account for this share of the points between two moves."""


def reason_between(game: str, worse: Results, better: Results) -> Reason | None:
    """None if their rollouts differed little in all the ways that the game can put into words."""
    explained = {
        name: (worse.mean(name) - better.mean(name)) * weight
        for name, weight in COACHES[game].weights.items()
    }
    name = max(explained, key=explained.__getitem__)
    if explained[name] <= LEAST_EXPLAINED * (fmean(better.points) - fmean(worse.points)):
        return None
    return Reason(name, round(worse.mean(name), 2), round(better.mean(name), 2))
