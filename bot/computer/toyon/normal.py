"""Normal Toyon: leave the most promising hand, and hold an Agari until the last call."""

from collections.abc import Sequence

from bot.computer.search import ranked
from bot.computer.toyon.prospects import Goal, goals, less_one, mask, promise
from bot.rules.toyon.actions import Action, Claim, Draw, Keep, Play
from bot.rules.toyon.cards import JOKER, SUITS_CALLED, WILD, Call, Card
from bot.rules.toyon.legal import Facing, may_draw, playable
from bot.rules.toyon.scoring import agari_total
from bot.rules.toyon.state import Phase
from bot.rules.toyon.view import View

DRAW = 0.72
"""Each card drawn multiplies a hand's promise by about this much, on average."""


def choose(view: View) -> Action:
    if view.asked is not Phase.TURN or declares_now(view):
        return Claim()
    return ranked(rated_turns(view.hand, goals(view.birthdays, view.options), view))[0]


def declares_now(view: View) -> Claim | None:
    """Declare early only to win the match. Holding costs little and may bring a Direct."""
    worth = agari_total(view.options, len(view.held))
    return Claim() if view.offer and view.given[view.offer.seat] + worth >= view.target else None


def rated_turns(
    hand: Sequence[Card], wanted: Sequence[Goal], facing: Facing
) -> list[tuple[float, Action]]:
    cards = playable(hand, facing)
    if not cards:
        return [(0, Keep() if facing.drawn else Draw())]
    held = mask(hand)
    rated: list[tuple[float, Action]] = [
        (
            promise(less_one(held, card.rank), wanted),
            Play(card, _call(hand) if card.rank == WILD else None),
        )
        for card in cards
    ]
    if facing.drawn:
        rated.append((promise(held, wanted), Keep()))
    elif may_draw(hand, facing):
        rated.append((promise(held, wanted) * DRAW ** (facing.penalty or 1), Draw()))
    return rated


def _call(hand: Sequence[Card]) -> Call:
    suits = [card.suit for card in hand if card.rank not in (JOKER, WILD)]
    return max(Call, key=lambda call: sum(map(suits.count, SUITS_CALLED[call])))
