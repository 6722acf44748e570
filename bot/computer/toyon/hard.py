"""Hard Toyon: guess the others' hands and birthdays, and play the close decisions out.

Most of its edge comes from giving up an Agari, worth 1, while a Direct or a Kaeshi is likely.
"""

from functools import partial
from random import Random

from bot.computer.search import best
from bot.computer.toyon import normal, outlook
from bot.computer.toyon.rollout import roll_out
from bot.computer.toyon.worlds import guess
from bot.rules.toyon.actions import Action, Claim, Pass
from bot.rules.toyon.claims import MOVE_LIMIT
from bot.rules.toyon.state import Phase
from bot.rules.toyon.view import View

BUDGET = 1500
"""Rollout moves for one decision."""
WIDTH = 4
TRUST = 150
"""How many rollouts the first opinion of a turn counts for. A rollout is mostly luck."""
CLOSE = 0.012
"""Turns this near to the best are searched."""
CLOSE_WITH_AN_OPEN_HAND = 0.05
"""The first opinion knows nothing of feeding an open hand, so then the search looks wider."""
HOLDING_HEAD_START = 1.0


def choose(view: View, chance: Random) -> Action:
    return best(_head_starts(view), partial(guess, view, chance), roll_out, BUDGET)


def _head_starts(view: View) -> dict[Action, float]:
    if view.asked is Phase.TURN and not normal.declares_now(view):
        rated = sorted(outlook.rated_turns(view), key=lambda pair: -pair[0])[:WIDTH]
        could_feed = any(hand for seat, hand in enumerate(view.open_hands) if seat != view.seat)
        enough = rated[0][0] - (CLOSE_WITH_AN_OPEN_HAND if could_feed else CLOSE)
        return {action: TRUST * rating for rating, action in rated if rating >= enough}
    may_hold = view.asked is Phase.LAST_CALL and view.moves < MOVE_LIMIT
    if may_hold and not normal.declares_now(view):
        return {Pass(): HOLDING_HEAD_START, Claim(): 0}
    return {Claim(): 0}
