"""A Kinotake ceasefire: each hand sorted into plus and minus, and the ender's arithmetic."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from bot.art import symbols
from bot.art.numerals import figure, numerals, signed, width_of
from bot.art.outlines import Shape, group, rounded
from bot.art.palette import GOLD, INK, MINUS, MUTED, PLUS, RULED, WHITE
from bot.art.sheet import MARGIN, WIDTH, Sheet, fitted
from bot.rules.kinotake.cards import Card, Side
from bot.rules.kinotake.scoring import ender_multiplier, hand_worth, is_doubled
from bot.rules.kinotake.state import Ending
from bot.rules.kinotake.view import Result, View

_CARDS_LEFT = 246
_CARDS_WIDTH = WIDTH - 2 * MARGIN - _CARDS_LEFT
_TAG = 22
"""The room under a card for its ×2."""
_ENDER_HEIGHT = 140
_DOUBLED = group(Shape(rounded(8, 30, 120, 98, 26), GOLD), numerals("×2", 64, 64, 54, INK))


class ScoredHand(NamedTuple):
    seat: int
    cards: Sequence[Card]
    banner: Side
    bonus: Card

    @property
    def halves(self) -> tuple[list[Card], list[Card]]:
        plus = [card for card in self.cards if card.side is self.banner]
        return plus, [card for card in self.cards if card not in plus]

    @property
    def across(self) -> int:
        return 6 if max(map(len, self.halves)) <= 6 else 8

    @property
    def size(self) -> int:
        return _CARDS_WIDTH // self.across

    def height_of(self, half: Sequence[Card]) -> int:
        return max(1, ceil(len(half) / self.across)) * (self.size + _TAG) + 6

    @property
    def height(self) -> int:
        return sum(map(self.height_of, self.halves))


def kinotake_result(view: View) -> bytes:
    result = view.result
    assert result, "the round is not over"
    hands = [
        ScoredHand(seat, result.hands[seat], banner, view.bonus)
        for seat, banner in enumerate(view.banners)
        if banner and seat != result.ender
    ]
    return ceasefire(hands, result)


def ceasefire(hands: Sequence[ScoredHand], result: Result) -> bytes:
    """The player who ended the round comes last, because their score follows from the others'."""
    sheet = Sheet(sum(hand.height + MARGIN for hand in hands) + _ENDER_HEIGHT + 2 * MARGIN)
    top = MARGIN
    for hand in hands:
        draw_hand(sheet, hand, top)
        top += hand.height + MARGIN
    _draw_ender(sheet, result, [hand.seat for hand in hands], top)
    return sheet.png()


def draw_hand(sheet: Sheet, hand: ScoredHand, top: int) -> None:
    sheet.panel(top, hand.height)
    middle = top + hand.height / 2
    _draw_score(sheet, hand.seat, hand_worth(hand.cards, hand.banner, hand.bonus), middle)
    sheet.card(hand.banner, 112, middle - 30, 56)
    plus, minus = hand.halves
    divide = top + hand.height_of(plus)
    sheet.box(156, divide - 1, WIDTH - 2 * MARGIN, divide + 1, RULED)
    _draw_half(sheet, hand, plus, top, PLUS)
    _draw_half(sheet, hand, minus, divide, MINUS)


def _draw_half(sheet: Sheet, hand: ScoredHand, half: list[Card], top: int, colour: str) -> None:
    worth = signed(hand_worth(half, hand.banner, hand.bonus))
    middle = top + hand.height_of(half) / 2
    sheet.write(worth, 198, middle, fitted(worth, 32, 84), colour if half else MUTED)
    for place, card in enumerate(half):
        line, column = divmod(place, hand.across)
        x = _CARDS_LEFT + (column + 0.5) * hand.size
        y = top + 8 + line * (hand.size + _TAG) + hand.size / 2
        sheet.card(card, x, y, hand.size - 2)
        if is_doubled(card, hand.bonus):
            sheet.stamp(_DOUBLED, x, y + hand.size / 2 + 4, 50)


def _draw_ender(sheet: Sheet, result: Result, others: Sequence[int], top: int) -> None:
    sheet.panel(top, _ENDER_HEIGHT)
    middle = top + _ENDER_HEIGHT / 2
    _draw_score(sheet, result.ender, result.points[result.ender], middle)
    won = result.ending is Ending.WINNER
    sheet.stamp(symbols.crown(GOLD) if won else symbols.flag(WHITE), 112, middle - 30, 46)
    multiplier = signed(ender_multiplier(result.ending))
    first, second = (figure(result.points[seat]) for seat in others)
    terms = (f"=  {multiplier} × (", first, "+", second, ")")
    left = 160.0
    for term, seat in zip(terms, (None, others[0], None, others[1], None), strict=True):
        x = left + width_of(term, 36) / 2
        sheet.write(term, x, middle + 32, 36)
        if seat is not None:
            sheet.stamp(symbols.seat_badge(seat), x, middle - 22, 44)
        left += width_of(term, 36) + 16


def _draw_score(sheet: Sheet, seat: int, points: int, middle: float) -> None:
    sheet.stamp(symbols.seat_badge(seat), 52, middle - 30, 54)
    sheet.write(signed(points), 82, middle + 32, fitted(signed(points), 46, 120))
