"""Hard's first opinion of a Toyon move, from a network that training/toyon.cpp taught.

A rating is the chance of winning the match after the move.
"""

from operator import itemgetter
from pathlib import Path

from bot.computer.network import load
from bot.computer.toyon import normal
from bot.computer.toyon.features import features, turn_after
from bot.rules.frozen import replace
from bot.rules.toyon.actions import Action, Claim, Pass, Play
from bot.rules.toyon.cards import DRAW_TWO
from bot.rules.toyon.legal import turn_actions
from bot.rules.toyon.scoring import DECLARED_VALUE
from bot.rules.toyon.state import Phase, WinKind
from bot.rules.toyon.view import View

WEIGHTS = Path(__file__).with_name("weights.json")


def rated_turns(view: View) -> list[tuple[float, Action]]:
    """Each legal turn, and an 8 only with its best call."""
    by_card: dict[object, list[tuple[float, Action]]] = {}
    for turn in turn_actions(view.hand, view):
        card = turn.card if isinstance(turn, Play) else None
        by_card.setdefault(card, []).append(_rated(view, turn))
    return [max(calls, key=itemgetter(0)) for calls in by_card.values()]


def rated_answers(view: View) -> list[tuple[float, Action]]:
    """Claiming and passing, at a last call or a Direct."""
    if view.asked is Phase.DIRECT:
        view = _after_the_effect(view)
    # In training such a claim is always taken, so the network has never rated one.
    claiming = (1.0, Claim()) if reaches_target(view) else _rated(view, Claim())
    return [claiming, _rated(view, Pass())]


def reaches_target(view: View) -> bool:
    """Whether the Direct or Agari on offer wins the match, unless it is returned."""
    assert view.seat is not None
    if view.asked is not Phase.DIRECT:
        return normal.declares_now(view) is not None
    return view.given[view.seat] + DECLARED_VALUE[WinKind.DIRECT] >= view.target


def _after_the_effect(view: View) -> View:
    """A Direct is asked before the card's effect, but what passing is worth depends on it."""
    turn, direction = turn_after(view, view.top.rank)
    penalty = view.penalty + 2 if view.top.rank == DRAW_TWO else 0
    return replace(view, turn=turn, direction=direction, penalty=penalty)


def _rated(view: View, move: Action) -> tuple[float, Action]:
    return load(WEIGHTS).rate(features(view, move)), move
