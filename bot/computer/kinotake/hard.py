"""Hard Kinotake: the move that its network rates best, with close ones played out near the end.

Early in a round, a rollout's luck drowns the difference between two moves.
"""

from functools import partial
from random import Random

from bot.computer.kinotake import normal, outlook
from bot.computer.kinotake.rollout import roll_out
from bot.computer.kinotake.worlds import guess
from bot.computer.search import best
from bot.rules.kinotake.actions import Action
from bot.rules.kinotake.state import Phase
from bot.rules.kinotake.view import View

BUDGET = 2500
"""Rollout moves for one decision."""
WIDTH = 4
CLOSE = 0.04
"""Moves that rate this near to the best are searched."""
TRUST = 50
"""How many rollouts the network's rating counts for."""
SEARCH_FROM = 6
"""The search begins when some hand is down to this many cards."""


def choose(view: View, chance: Random) -> Action:
    if view.phase is Phase.GIFTS:
        return normal.choose(view)
    rated = sorted(outlook.rated_moves(view), key=lambda pair: -pair[0])[:WIDTH]
    top_rating, favourite = rated[0]
    if min(view.held) > SEARCH_FROM:
        return favourite
    close = {move: TRUST * rating for rating, move in rated if rating >= top_rating - CLOSE}
    return best(close, partial(guess, view, chance), roll_out, BUDGET)
