"""The Kinotake moves that the hard player rates, and the position that each would leave.

A move is left out if it does the same as another but spends a better card.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, product

from bot.computer.kinotake.normal import banner_of
from bot.rules.kinotake.actions import Declare, Discard, PayBurst, PlaySet, PlaySuginoko, TurnAction
from bot.rules.kinotake.cards import Card, Power, Side, pile_side, top_choices
from bot.rules.kinotake.legal import COMPANIONS, answers, may_discard, payments
from bot.rules.kinotake.scoring import card_worth
from bot.rules.kinotake.state import LIMIT, SEATS, Phase
from bot.rules.kinotake.turn import count_after, power_used, wins
from bot.rules.kinotake.view import View
from bot.rules.seats import others, with_seat, without

COMPANION_CHOICES = 5
"""The Suginoko 10's two companions are chosen from this many of the hand's worst cards."""
PAYMENT_CHOICES = 4
"""A burst is paid with the worst cards, but the last is chosen from this many of the rest."""
WORTH_SPARING = (Power.SUBTRACT, Power.WIN_AT_THE_LIMIT)


Candidate = Declare | TurnAction | PayBurst


def candidates(view: View) -> list[Candidate]:
    if view.phase is Phase.FACTIONS:
        return [Declare(side) for side in Side]
    if view.phase is Phase.BURST:
        return list(dict.fromkeys(_payments(view)))
    discards = map(Discard, view.hand) if may_discard(view.hand, view.pile_side) else ()
    return [*_sets(view), *_suginoko_plays(view), *discards]


def worst_first(cards: Iterable[Card], banner: Side, bonus: Card) -> list[Card]:
    return sorted(cards, key=lambda card: (card_worth(card, banner, bonus), card.number))


def _sets(view: View) -> Iterator[PlaySet]:
    banner, pile = banner_of(view, view.turn), view.pile_side
    for number in sorted({card.number for card in view.hand if answers(card, pile)}):
        alike = [[card for card in view.hand if card[:2] == (number, side)] for side in Side]
        for sizes in product(*(range(len(cards) + 1) for cards in alike)):
            bursts = view.count + number * sum(sizes) > LIMIT
            under = banner.opposite if bursts else banner
            chosen = tuple(
                card
                for cards, size in zip(alike, sizes, strict=True)
                for card in worst_first(cards, under, view.bonus)[:size]
            )
            if any(answers(card, pile) for card in chosen):
                yield from (PlaySet(chosen, top) for top in top_choices(chosen))


def _suginoko_plays(view: View) -> Iterator[PlaySuginoko]:
    for card in view.hand:
        power = view.options.power_of(card)
        if power is Power.FLIP_A_BANNER:
            yield from (PlaySuginoko(card, target=seat) for seat in others(view.turn, SEATS))
        elif power is Power.TAKE_TWO_ALONG:
            rest = worst_first(without(view.hand, [card]), banner_of(view, view.turn), view.bonus)
            for pair in combinations(rest[:COMPANION_CHOICES], COMPANIONS):
                yield from (PlaySuginoko(card, pair, top) for top in top_choices(pair))
        elif not card.side:
            yield PlaySuginoko(card)


def _payments(view: View) -> Iterator[PayBurst]:
    hand = worst_first(view.hand, banner_of(view, view.turn), view.bonus)
    for order in hand, [card for card in hand if card.power not in WORTH_SPARING]:
        surely, rest = order[: view.owed - 1], order[view.owed - 1 :]
        for last in rest[:PAYMENT_CHOICES]:
            yield from payments((*surely, last))


@dataclass(slots=True)
class Aftermath:
    hand: tuple[Card, ...]
    banner: Side
    banners: tuple[Side | None, ...]
    count: int
    pile_side: Side | None
    direction: int
    owed: int = 0
    """The cards that a burst costs. `hand` assumes that the worst cards are paid, and `pile_side`
    is None because the payment will decide it.
    """
    is_winner: bool = False

    @property
    def is_ceasefire(self) -> bool:
        return self.is_winner or not self.hand


def aftermath(view: View, move: Candidate) -> Aftermath:
    banners, direction = view.banners, view.direction
    if isinstance(move, Declare):
        banners = with_seat(banners, view.turn, move.side)
        return Aftermath(view.hand, move.side, banners, view.count, view.pile_side, direction)
    hand, banner = without(view.hand, move.cards), banner_of(view, view.turn)
    side = getattr(move, "top", None) or pile_side(move.cards) or view.pile_side
    if isinstance(move, PayBurst):
        return Aftermath(hand, banner, banners, view.count, side, direction)
    if power_used(move, view.options) is Power.REVERSE:
        direction = -direction
    if isinstance(move, PlaySuginoko) and move.target is not None:
        banners = with_seat(banners, move.target, banner_of(view, move.target).opposite)
    count = count_after(move, view.count, view.options)
    if count <= LIMIT:
        is_winner = wins(move, view.count, view.options)
        return Aftermath(hand, banner, banners, count, side, direction, is_winner=is_winner)
    banner, owed = banner.opposite, count - LIMIT
    hand = tuple(worst_first(hand, banner, view.bonus)[owed:])
    return Aftermath(hand, banner, with_seat(banners, view.turn, banner), 0, None, direction, owed)
