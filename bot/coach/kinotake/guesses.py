"""Guessing the hidden Kinotake cards from how the opponents have played.

People keep the cards that score for them. If the unseen cards were dealt at random, two opponents
under different banners would seem to hold about 50 points less than they do, and ending the round
early would look better than it is.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from math import exp
from random import Random

from bot.computer.kinotake import rollout
from bot.rules.contract import Event
from bot.rules.frozen import replace
from bot.rules.kinotake import events
from bot.rules.kinotake.cards import DECK, Card, Side, pile_side
from bot.rules.kinotake.legal import answers
from bot.rules.kinotake.scoring import card_worth
from bot.rules.kinotake.state import LIMIT, SEATS, State
from bot.rules.kinotake.view import View
from bot.rules.seats import others

FACTION_PULL = 0.04
"""How much likelier a player is to hold a card, for each point it is worth to their faction."""
USUAL_CARELESSNESS = 0.4
"""Multiplies that likelihood each time the player shed a better card when this one would have done.
"""
USUAL_COUNTS_FOR = 4
"""The usual carelessness has the weight of this many moves, against the player's own moves."""
MOST_TIMES_PASSED_OVER = 4
"""Nobody plays by points alone, so no card is ever ruled out."""
SWAPS_A_CARD = 6


def guesser(view: View, history: Sequence[Event]) -> Callable[[Random], State]:
    rivals = others(view.turn, SEATS)
    likelihoods = [
        *(_likelihoods(view, history, seat) for seat in rivals),
        dict.fromkeys(DECK, 1.0),
    ]

    def guess(chance: Random) -> State:
        """The Metropolis algorithm: deal at random, then swap cards towards likelier hands."""
        world = rollout.guess(view, chance)
        parts = (*(world.hands[seat] for seat in rivals), world.leftovers)
        cards = [card for part in parts for card in part]
        places = [odds for odds, part in zip(likelihoods, parts, strict=True) for _ in part]
        size, random = len(cards), chance.random
        for _ in range(size * SWAPS_A_CARD):
            i, j = int(random() * size), int(random() * size)
            one, other, here, there = cards[i], cards[j], places[i], places[j]
            if random() * here[one] * there[other] < here[other] * there[one]:
                cards[i], cards[j] = other, one
        hands = list(world.hands)
        for seat in rivals:
            hands[seat], cards = tuple(cards[: len(hands[seat])]), cards[len(hands[seat]) :]
        return replace(world, hands=tuple(hands), leftovers=tuple(cards))

    return guess


def _likelihoods(view: View, history: Sequence[Event], seat: int) -> dict[Card, float]:
    """For each card, how likely the seat is to hold it, given the moves that it has made."""
    declared = (e.side for e in history if isinstance(e, events.Declared) and e.seat == seat)
    chosen = _worth(side, view) if (side := next(declared, None)) else dict.fromkeys(DECK, 0)
    passed_over = list(_passed_over(view, history, seat))
    shown = {card for e in history if getattr(e, "seat", None) == seat for card in _put_down(e)}
    # A lapse is keeping a cheaper card. It shows only if that card is played later, which happens
    # about half the time.
    lapses = 2 * sum(not shown.isdisjoint(cards) for cards in passed_over)
    moves = USUAL_COUNTS_FOR + len(passed_over)
    carelessness = min(1, (USUAL_CARELESSNESS * USUAL_COUNTS_FOR + lapses) / moves)
    times = Counter(card for cards in passed_over for card in cards)
    return {
        card: (card.side not in view.lacking[seat])
        * exp(FACTION_PULL * (1 - carelessness) * chosen[card] * bool(card.side))
        * carelessness ** min(times[card], MOST_TIMES_PASSED_OVER)
        for card in DECK
    }


def _passed_over(view: View, history: Sequence[Event], seat: int) -> Iterator[set[Card]]:
    """For each of a seat's sets and payments, the cards that would have been cheaper to shed."""
    pile, count, worth = view.pile[:1], view.bonus.number, {}
    for event in history:
        match event:
            case (
                events.Declared(mover, side)
                | events.BannerFlipped(mover, side)
                | events.Burst(mover, _, side)
            ) if mover == seat:
                worth = _worth(side, view)
            case events.PlayedSet(mover, shed) | events.Paid(mover, shed) if mover == seat:
                side_down = pile_side(view.options.on_the_pile(pile))
                yield {*_cheaper(event, shed, worth, side_down, count)}.difference(pile, shed)
        pile += _put_down(event)
        count = 0 if isinstance(event, events.Burst) else getattr(event, "count", count)


def _worth(banner: Side, view: View) -> dict[Card, int]:
    return {card: card_worth(card, banner, view.bonus) for card in DECK}


def _cheaper(
    event: Event, shed: Sequence[Card], worth: dict[Card, int], pile: Side | None, count: int
) -> list[Card]:
    """The cards that could have been shed instead of these, at less cost and with no burst."""
    if isinstance(event, events.Paid):
        dearest = max(map(worth.__getitem__, shed))
        return [card for card in DECK if card.side and worth[card] < dearest]
    cheapest = min(map(worth.__getitem__, shed))
    safe = (card for card in DECK if answers(card, pile) and count + card.number <= LIMIT)
    return [card for card in safe if worth[card] < cheapest]


def _put_down(event: Event) -> tuple[Card, ...]:
    match event:
        case events.PlayedSet(cards=cards) | events.Paid(cards=cards):
            return cards
        case events.PlayedSuginoko(card=card, companions=companions):
            return (card, *companions)
        case events.Discarded(card=card):
            return (card,)
    return ()
