"""The Toyon moves that may be advised.

For a seat that is not being asked, `Pass` stands for holding on to an Agari.
"""

from collections.abc import Sequence

from bot.computer.toyon import hard, normal
from bot.rules.toyon.actions import Action, Claim, Pass, Play
from bot.rules.toyon.legal import turn_actions
from bot.rules.toyon.state import Phase
from bot.rules.toyon.view import View


def rated_moves(view: View) -> list[tuple[float, Action]]:
    if view.asked is Phase.TURN and not view.offer:
        return hard.rated_turns(view)
    if view.asked in (Phase.LAST_CALL, Phase.DIRECT):
        return hard.rated_answers(view)
    # Hard answers the rest by rule and has no ratings for them, so the rollouts alone decide.
    instead: Sequence[Action] = turn_actions(view.hand, view) if view.drawn else [Pass()]
    return [(0, move) for move in (Claim(), *instead)]


def usual(view: View) -> Action:
    return normal.choose(view) if view.asked else normal.declares_now(view) or Pass()


def gist(action: Action) -> object:
    return action.card if isinstance(action, Play) else action
