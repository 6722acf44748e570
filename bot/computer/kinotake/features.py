"""The numbers that describe a Kinotake move to the hard player's network.

training/kinotake_features.hpp gives the same numbers in the same order, so a change here needs the
same change there, and new weights. The divisors only scale each number to about 1.
"""

from collections.abc import Sequence
from itertools import accumulate

from bot.computer.kinotake.candidates import Aftermath
from bot.computer.network import clamp, one_of
from bot.rules.kinotake.cards import DECK, Card, Side
from bot.rules.kinotake.scoring import card_worth, hand_worth
from bot.rules.kinotake.state import LIMIT, SEATS
from bot.rules.kinotake.view import View
from bot.rules.seats import others

_SUGINOKO = _S0, _, _, _S11, _S12 = [card for card in DECK if not card.side]
_HIGHEST = 8


class Unseen:
    """The cards that the seat on turn has not seen, and estimates of the opponents' hands."""

    def __init__(self, view: View) -> None:
        self.cards = set(DECK).difference(view.hand, view.pile)
        self.up_to = {side: list(accumulate(_by_number([*self.cards], side))) for side in Side}
        """For each side and number, how many unseen cards have that number or a lower one."""
        self.possible: dict[int, int] = {}
        """For each opponent, how many of the unseen cards could be in their hand."""
        self.worth: dict[tuple[int, Side | None], float] = {}
        """The expected worth of each opponent's hand, under each banner."""
        for seat in others(view.turn, SEATS):
            cards = [card for card in self.cards if card.side not in view.lacking[seat]]
            self.possible[seat] = max(len(cards), 1)
            share = view.held[seat] / self.possible[seat]
            self.worth[seat, None] = 0
            for side in Side:
                self.worth[seat, side] = share * hand_worth(cards, side, view.bonus)


def features(view: View, unseen: Unseen, after: Aftermath) -> list[float]:
    sides, options = (after.banner, after.banner.opposite), view.options
    rivals = others(view.turn, SEATS, after.direction)
    theirs = {seat: unseen.worth[seat, after.banners[seat]] for seat in rivals}
    points = _points(view, after, sum(theirs.values()))
    best = max(view.totals[seat] + worth for seat, worth in theirs.items())
    rounds_left = view.rounds - view.round

    found = _hand(() if after.is_ceasefire else after.hand, view, after)
    for seat in rivals:
        found += _rival(seat, view, unseen, after)
    found += after.count / 32, after.owed > 0, min(after.owed, 12) / 4
    found += one_of(after.count // 4, 0, 10) + one_of(after.count, 44, LIMIT)
    found += [after.pile_side is side for side in sides]
    found += after.is_ceasefire, after.is_winner, _lead(points) * after.is_ceasefire
    found.append(_lead(view.totals[view.turn] + points - best))
    for up_to in map(unseen.up_to.__getitem__, sides):
        found += up_to[1] / 2, (up_to[2] - up_to[1]) / 2, (up_to[4] - up_to[2]) / 4
        found.append((up_to[_HIGHEST] - up_to[4]) / 8)
    found += [card in unseen.cards for card in _SUGINOKO]
    found += rounds_left == 0, min(rounds_left, 4) / 2
    found += not options.powers, not options.discard_counts, options.deal < 22
    return found


def _points(view: View, after: Aftermath, theirs: float) -> float:
    """What the mover would score if the round ended here."""
    if not after.is_winner:
        return hand_worth(after.hand, after.banner, view.bonus) if after.hand else -theirs
    banners = [banner for seat in others(view.turn, SEATS) if (banner := after.banners[seat])]
    gifts = sum(
        min(0, *(card_worth(card, banner, view.bonus) for banner in banners)) for card in after.hand
    )
    return -2 * (theirs + gifts)


def _hand(hand: Sequence[Card], view: View, after: Aftermath) -> list[float]:
    found: list[float] = []
    for side in after.banner, after.banner.opposite:
        cards = [card for card in hand if card.side is side]
        lowest = min((card.number for card in cards), default=0)
        found += [copies / 2 for copies in _by_number(cards, side)[1:]]
        found += hand_worth(cards, side, view.bonus) / 40, len(cards) / 6
        found += lowest / 4, 0 < lowest <= LIMIT - after.count, *one_of(len(cards), 0, 2)
    found += [card in hand for card in _SUGINOKO]
    found += len(hand) / 10, hand_worth(hand, after.banner, view.bonus) / 30
    return [*found, *one_of(len(hand), 1, 4)]


def _rival(seat: int, view: View, unseen: Unseen, after: Aftermath) -> list[float]:
    held, banner, lacking = view.held[seat], after.banners[seat], view.lacking[seat]
    sides, powers = (after.banner, after.banner.opposite), view.options.powers
    room, possible = LIMIT - after.count, unseen.possible[seat]
    answering = [unseen.up_to[s] for s in sides if s is not after.pile_side and s not in lacking]
    answers = sum(up_to[_HIGHEST] for up_to in answering)
    safe = sum(up_to[min(room, _HIGHEST)] for up_to in answering)
    escapes = (_S0 in unseen.cards) + (powers and _S11 in unseen.cards)
    could_win = powers and not room and _S12 in unseen.cards
    return [
        held / 10,
        clamp(len(after.hand) - held, 6) / 3,
        *(banner is side for side in sides),
        *one_of(held, 1, 4),
        banner is not None and banner is after.pile_side,
        *(side in lacking for side in sides),
        unseen.worth[seat, banner] / 30,
        *(_chance_of_none(wanted, possible, held) for wanted in (answers, safe, safe + escapes)),
        held / possible if could_win else 0,
        _lead(view.totals[view.turn] - view.totals[seat]),
    ]


def _by_number(cards: Sequence[Card], side: Side) -> list[int]:
    copies = [0] * (_HIGHEST + 1)
    for card in cards:
        if card.side is side:
            copies[card.number] += 1
    return copies


def _chance_of_none(wanted: int, among: int, held: int) -> float:
    chance = 1.0
    for drawn in range(held):
        chance *= max(among - wanted - drawn, 0) / max(among - drawn, 1)
        if chance <= 0.001:
            return 0
    return chance


def _lead(points: float) -> float:
    return clamp(points / 60, 3)
