"""Hard Toyon: the move that its network rates best.

Most of its edge comes from keeping a complete hand for a Kaeshi, worth 4 or 6. For that it often
gives up an Agari, worth 1, and even a Direct, worth 2.
"""

from bot.computer.search import ranked
from bot.computer.toyon import outlook
from bot.rules.toyon.actions import Action, Claim
from bot.rules.toyon.claims import MOVE_LIMIT
from bot.rules.toyon.state import Phase
from bot.rules.toyon.view import View


def choose(view: View) -> Action:
    if outlook.reaches_target(view):
        return Claim()
    if view.asked is Phase.TURN:
        return ranked(outlook.rated_turns(view))[0]
    could_do_better = view.asked is not Phase.KAESHI and view.moves < MOVE_LIMIT
    return ranked(outlook.rated_answers(view))[0] if could_do_better else Claim()
