"""Hard Toyon: the move that its network rates best.

Most of its edge comes from keeping a complete hand for a Kaeshi, worth 4 or 6. For that it often
gives up an Agari, worth 1, and even a Direct, worth 2.
"""

from bot.computer.search import ranked
from bot.computer.toyon import normal, outlook
from bot.rules.toyon.actions import Action, Claim
from bot.rules.toyon.claims import MOVE_LIMIT
from bot.rules.toyon.scoring import DECLARED_VALUE
from bot.rules.toyon.state import Phase, WinKind
from bot.rules.toyon.view import View


def choose(view: View) -> Action:
    if normal.declares_now(view):
        return Claim()
    if view.asked is Phase.TURN:
        return ranked(outlook.rated_turns(view))[0]
    return ranked(outlook.rated_answers(view))[0] if _may_wait(view) else Claim()


def _may_wait(view: View) -> bool:
    """Whether anything better than the claim on offer could still come."""
    assert view.seat is not None
    if view.asked is Phase.KAESHI or view.moves >= MOVE_LIMIT:
        return False
    reaches_target = view.given[view.seat] + DECLARED_VALUE[WinKind.DIRECT] >= view.target
    return not (view.asked is Phase.DIRECT and reaches_target)
