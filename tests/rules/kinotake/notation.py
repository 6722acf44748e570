"""Kinotake positions in the rules' own notation.

`K5` is a Kinoko 5, `T5` a Takenoko 5 and `S10` the Suginoko 10. A last letter gives the flavour
(`K5m` is matcha); without one, a card takes the first flavour that is still free.
"""

import re

from bot.rules.kinotake.actions import Discard, Give, PayBurst, PlaySet, PlaySuginoko
from bot.rules.kinotake.cards import DECK, Side, in_order
from bot.rules.kinotake.game import KINOTAKE
from bot.rules.kinotake.state import Options, Phase, State

KINOKO, TAKENOKO = Side.KINOKO, Side.TAKENOKO
_SIDES = {"K": KINOKO, "T": TAKENOKO, "S": None}


def cards(text, among=DECK):
    """The named cards, no two the same, taken from `among`."""
    names, free, found = text.split(), list(among), {}
    # Cards that name a flavour choose first, so that the others cannot take it from them.
    for index, name in sorted(enumerate(names), key=lambda pair: pair[1][-1].isdigit()):
        side, number, flavour = re.fullmatch(r"([KTS])(\d+)([cmsv]?)", name).groups()
        fitting = [
            card
            for card in free
            if (card.side, card.number) == (_SIDES[side], int(number))
            and (card.flavour or "").startswith(flavour)
        ]
        assert fitting, f"there is no {name} left"
        found[index] = fitting[0]
        free.remove(fitting[0])
    return tuple(found[index] for index in range(len(names)))


def card(name):
    return cards(name)[0]


def position(
    hand="K1 T1", *, pile="K3v", others=("K7 T7", "K6 T6"), count=10, banner=KINOKO, **fields
):
    """Seat 0 is on turn with `hand`. The pile is bottom first, so it starts with the bonus card.

    Every card not named is a leftover. `fields` are any others of `State`.
    """
    groups = [pile, hand, *others]
    named = iter(cards(" ".join(groups)))
    on_pile, *hands = [tuple(next(named) for _ in group.split()) for group in groups]
    used = {*on_pile, *(card for held in hands for card in held)}
    usual = {
        "seed": "test",
        "options": Options(rounds=fields.pop("rounds", 3), **fields.pop("rules", {})),
        "totals": (0, 0, 0),
        "round": 1,
        "turn": 0,
        "phase": Phase.HOLY_WAR,
        "banners": (banner, KINOKO, TAKENOKO),
    }
    return State(
        hands=tuple(map(in_order, hands)),
        leftovers=tuple(card for card in DECK if card not in used),
        pile=on_pile,
        count=count,
        **usual | fields,
    )


def held(state, text):
    """The named cards, from the hand of the seat on turn."""
    return cards(text, among=state.hands[state.turn])


def act(state, action):
    return KINOTAKE.apply(state, state.turn, action).state


def play(state, text, top=None, target=None):
    """Play a set or, when the first card is a Suginoko, that card for its power."""
    first, *rest = chosen = held(state, text)
    if first.side:
        return act(state, PlaySet(chosen, top))
    return act(state, PlaySuginoko(first, tuple(rest), top, target))


def discard(state, name):
    return act(state, Discard(*held(state, name)))


def pay(state, text, top=None):
    return act(state, PayBurst(held(state, text), top))


def give(state, text, to):
    return act(state, Give(held(state, text), to))
