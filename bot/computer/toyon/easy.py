"""Easy Toyon: a random playable card, and every claim as soon as it can be made."""

from random import Random

from bot.rules.toyon.actions import Action, Claim, Draw, Keep, Play
from bot.rules.toyon.cards import WILD, Call
from bot.rules.toyon.legal import playable
from bot.rules.toyon.view import View


def choose(view: View, chance: Random) -> Action:
    if view.offer:
        return Claim()
    cards = playable(view.hand, view)
    if not cards:
        return Keep() if view.drawn else Draw()
    card = chance.choice(cards)
    return Play(card, chance.choice(list(Call)) if card.rank == WILD else None)


def declares_now(view: View) -> Claim | None:
    return Claim() if view.offer else None
