"""Replaying what training/kinotake_recording.hpp writes."""

from collections import Counter
from dataclasses import replace
from typing import get_args

from bot.rules.kinotake.actions import (
    Action,
    Declare,
    Discard,
    Give,
    PayBurst,
    PlaySet,
    PlaySuginoko,
    StopGiving,
)
from bot.rules.kinotake.cards import Power, in_order, top_choices
from bot.rules.kinotake.game import KINOTAKE
from bot.rules.kinotake.state import LIMIT, SEATS, Ending, Phase
from bot.rules.kinotake.turn import power_used
from bot.rules.seats import others
from tests.computer.trainers import KINDS, SIDES
from tests.training.replay import Disagreement, Replay, expect

# The trainer knows a card only by its kind, which forgets every flavour but the doubled one.
KIND_OF = {card: kind for kind, cards in enumerate(KINDS) for card in cards}


def kinds(cards):
    return sorted(KIND_OF[card] for card in cards)


def pick(wanted, cards):
    """Cards of the wanted kinds, in the order in which they are held."""
    left, picked = list(wanted), []
    for card in cards:
        if KIND_OF[card] in left:
            left.remove(KIND_OF[card])
            picked.append(card)
    if left:
        raise Disagreement(f"the bot has no cards of the kinds {left} there")
    return tuple(picked)


def position(state, actions):
    # Of the sets that differ only in their flavours, the trainer lists just one.
    sets = {
        (action.cards[0].number, action.top, *(card.side for card in action.cards))
        for action in actions
        if type(action) is PlaySet
    }
    return {
        "turn": state.turn,
        "direction": state.direction,
        "count": state.count,
        "pile": SIDES.index(state.pile_side),
        "owed": state.owed,
        "held": [len(hand) for hand in state.hands],
        "banners": [SIDES.index(banner) for banner in state.banners],
        "lacking": [sum(1 << SIDES.index(side) for side in sides) for sides in state.lacking],
        "sets": len(sets),
        "suginoko": sorted({KIND_OF[a.card] for a in actions if type(a) is PlaySuginoko}),
        "discards": sorted({KIND_OF[a.card] for a in actions if type(a) is Discard}),
    }


def action_of(line, hand):
    cards, side = pick(line["cards"], hand), SIDES[line["side"]]
    top = side if len(top_choices(cards)) > 1 else None
    match line["move"]:
        case "declare":
            return Declare(side)
        case "set":
            return PlaySet(cards, top)
        case "discard":
            return Discard(*cards)
        case "pay":
            return PayBurst(cards, top)
        case "suginoko":
            (card,) = pick(line["cards"][:1], cards)
            companions = tuple(other for other in cards if other != card)
            target = line["target"] if line["target"] >= 0 else None
            return PlaySuginoko(card, companions, top, target)


def uses(move, power):
    return power_used(move.action, move.before.options) is power


def held(state):
    return len(state.hands[state.turn])


def over(move):
    """By how much the move burst, or 0."""
    return sum(event.over for event in move.events if event.kind == "burst")


def left(move):
    """How many cards the mover had left, before paying for any burst."""
    return held(move.before) - len(getattr(move.action, "cards", ()))


def is_mixed(move, kind):
    return type(move.action) is kind and move.action.top is not None


SITUATIONS = {
    **{kind.__name__: lambda m, kind=kind: type(m.action) is kind for kind in get_args(Action)},
    **{f"the power {power.name}": lambda m, power=power: uses(m, power) for power in Power},
    **{
        f"the ending {ending}, with points for the ender": lambda m, ending=ending: (
            m.after.ending is ending
            and m.after.totals[m.after.turn] != m.before.totals[m.after.turn]
        )
        for ending in Ending
    },
    "a set of both sides": lambda m: is_mixed(m, PlaySet),
    "companions of both sides": lambda m: is_mixed(m, PlaySuginoko),
    "a payment of both sides": lambda m: is_mixed(m, PayBurst),
    "a count of exactly the limit": lambda m: m.after.count == LIMIT,
    "a burst by one": lambda m: over(m) == 1,
    "a burst by a discard": lambda m: type(m.action) is Discard and over(m),
    "a burst with the last card": lambda m: over(m) and not left(m),
    "a burst that costs exactly the hand": lambda m: 0 < over(m) == left(m),
    "a burst that leaves one card": lambda m: 0 < over(m) == left(m) - 1,
    "a discarded Suginoko": lambda m: type(m.action) is Discard and m.action.card.power,
    "a Suginoko as a companion": lambda m: (
        type(m.action) is PlaySuginoko and any(card.power for card in m.action.companions)
    ),
    "a Suginoko on a pile with no side": lambda m: (
        type(m.action) is PlaySuginoko and m.before.pile_side is None
    ),
    "a subtraction that stops at 0": lambda m: uses(m, Power.SUBTRACT) and m.before.count < 11,
    "a subtraction in full": lambda m: uses(m, Power.SUBTRACT) and m.after.count,
    "a Suginoko 12 one short of the limit": lambda m: (
        uses(m, Power.WIN_AT_THE_LIMIT) and m.before.count == LIMIT - 1
    ),
    "a Suginoko 12 with no power at the limit": lambda m: (
        type(m.action) is PlaySuginoko
        and not m.before.options.powers
        and (m.action.card.number, m.before.count) == (12, LIMIT)
    ),
    "a winner who gives every card away": lambda m: type(m.action) is Give and m.after.ending,
}


class KinotakeReplay(Replay):
    rules, situations = KINOTAKE, SITUATIONS

    def deal(self, line):
        own = self.own_deal(line)
        rest, dealt = [card for hand in (*own.hands, own.pile, own.leftovers) for card in hand], []
        for wanted in (line["pile"], *line["hands"]):
            dealt.append(in_order(pick(wanted, rest)))
            rest = [card for card in rest if card not in dealt[-1]]
        pile, *hands = dealt
        # Only the bonus card's share of the count is exchanged, so the rest is still compared.
        count = own.count - own.bonus.number + pile[0].number
        self.state = replace(own, hands=tuple(hands), pile=pile, leftovers=tuple(rest), count=count)
        self.totals_before = own.totals

    def move(self, line):
        state = self.state
        legal = KINOTAKE.legal(state, state.turn)
        expect(position(state, legal.actions), line["position"])
        action = action_of(line, state.hands[state.turn])
        offered = legal.pick.actions(action.cards) if legal.pick else legal.actions
        if action not in offered:
            raise Disagreement(f"the bot does not offer {action}")
        self.act(state.turn, action)

    def score(self, line):
        if self.state.phase is Phase.GIFTS:
            self.give(line["hands"])
        state = self.state
        self.expect_score(line, self.totals_before, state.totals)
        # The ender's hand does not score, so the trainer takes no last payment from it.
        rivals = others(state.turn, SEATS)
        ours = {
            "ender": state.turn,
            "count": state.count,
            "banners": [SIDES.index(banner) for banner in state.banners],
            "hands": [kinds(state.hands[seat]) for seat in rivals],
        }
        expect(ours, line | {"hands": [line["hands"][seat] for seat in rivals]})

    def give(self, final_hands):
        winner = self.state.turn
        for seat in others(winner, SEATS):
            if gained := Counter(final_hands[seat]) - Counter(kinds(self.state.hands[seat])):
                self.act(winner, Give(pick(gained.elements(), self.state.hands[winner]), seat))
        if self.state.hands[winner]:
            self.act(winner, StopGiving())
