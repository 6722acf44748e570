"""Guessing the hidden cards of a Kinotake round."""

from random import Random

from bot.rules.kinotake.cards import DECK, Card
from bot.rules.kinotake.state import SEATS, State
from bot.rules.kinotake.view import View
from bot.rules.seats import others


def guess(view: View, chance: Random) -> State:
    """A state that gives this view to the seat on turn, in a round with no gifts made yet."""
    seen = {*view.hand, *view.pile}
    unseen = [card for card in DECK if card not in seen]
    chance.shuffle(unseen)
    hands = {view.turn: view.hand, **_deal(view, unseen)}
    dealt = {card for hand in hands.values() for card in hand}
    return State(
        seed="",
        options=view.options,
        totals=view.totals,
        round=view.round,
        hands=tuple(hands[seat] for seat in range(SEATS)),
        leftovers=tuple(card for card in unseen if card not in dealt),
        pile=view.pile,
        count=view.count,
        turn=view.turn,
        phase=view.phase,
        direction=view.direction,
        banners=view.banners,
        owed=view.owed,
        lacking=view.lacking,
    )


def _deal(view: View, unseen: list[Card]) -> dict[int, tuple[Card, ...]]:
    """The opponents' hands, with no card of a side that a discard has shown to be lacking."""
    first, second = sorted(others(view.turn, SEATS), key=lambda seat: -len(view.lacking[seat]))
    for_second = [card for card in unseen if card.side not in view.lacking[second]]
    hand: list[Card] = []
    for card in unseen:
        if len(hand) == view.held[first]:
            break
        if card.side in view.lacking[first]:
            continue
        if card not in for_second:
            hand.append(card)
        elif len(for_second) > view.held[second]:
            for_second.remove(card)
            hand.append(card)
    return {first: tuple(hand), second: tuple(for_second[: view.held[second]])}
