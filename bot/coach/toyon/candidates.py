"""The Toyon moves that are worth trying against the one played.

For a seat that is not being asked, `Pass` stands for holding on to an Agari.
"""

from bot.computer.search import ranked
from bot.computer.toyon import normal, outlook
from bot.rules.toyon.actions import Action, Claim, Pass
from bot.rules.toyon.state import Phase
from bot.rules.toyon.view import View

WIDTH = 3


def candidates(view: View) -> list[Action]:
    if view.asked is not Phase.TURN:
        return [Claim(), Pass()]
    turns = ranked(outlook.rated_turns(view))[:WIDTH]
    return [*turns, Claim()] if view.offer else turns


def usual(view: View) -> Action:
    return normal.choose(view) if view.asked else normal.declares_now(view) or Pass()
