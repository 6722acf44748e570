"""Hard's first opinion of a Kinotake move, from a network that training/kinotake.cpp taught."""

from pathlib import Path

from bot.computer.kinotake.aftermath import aftermath
from bot.computer.kinotake.candidates import candidates
from bot.computer.kinotake.features import Unseen, features
from bot.computer.network import load
from bot.rules.kinotake.actions import Action
from bot.rules.kinotake.view import View

WEIGHTS = Path(__file__).with_name("weights.json")


def rated_moves(view: View) -> list[tuple[float, Action]]:
    """For any question but the gifts. A difference of 0.01 is about 1% of winning the match."""
    network, unseen = load(WEIGHTS), Unseen(view)
    return [
        (network.rate(features(view, unseen, aftermath(view, move))), move)
        for move in candidates(view)
    ]
