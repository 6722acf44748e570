"""The end of a Toyon round: each claim laid out as its date, above the other hands."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from bot.art import symbols
from bot.art.numerals import signed, width_of
from bot.art.palette import GOLD, MINUS, MUTED, PANEL, WHITE
from bot.art.sheet import MARGIN, WIDTH, Sheet
from bot.rules.toyon.cards import Card
from bot.rules.toyon.scoring import Payout
from bot.rules.toyon.state import Win, WinKind
from bot.rules.toyon.view import View

_LARGE = 96
_SMALL = 54
_CLAIM_HEIGHT = 194
_SPARES_ACROSS = 10
_HAND_ACROSS = 5
_DATE_CENTRE = 340


class Layout(NamedTuple):
    month: list[Card]
    day: list[Card]
    spare: list[Card]


def laid_out(win: Win) -> Layout:
    """Split a winning hand into month, day and spare cards. A Direct's card is never a spare."""
    left = list(reversed(win.cards))

    def take(rank: int) -> Card:
        card = next(card for card in left if card.rank == rank)
        left.remove(card)
        return card

    month, day = ([take(rank) for rank in ranks] for ranks in win.spelling)
    return Layout(month, day, sorted(left))


def toyon_result(view: View) -> bytes:
    assert view.result, "the round is not over"
    claimed = {win.seat for win in view.wins}
    hands = [(seat, hand) for seat, hand in enumerate(view.result.hands) if seat not in claimed]
    return showdown(view.wins, view.result.payouts, hands)


def showdown(
    wins: Sequence[Win], payouts: Sequence[Payout], hands: Sequence[tuple[int, Sequence[Card]]] = ()
) -> bytes:
    paid = {payout.win: payout for payout in payouts}
    pairs = [hands[start : start + 2] for start in range(0, len(hands), 2)]
    pair_heights = [max(_hand_height(hand) for _, hand in pair) for pair in pairs]
    heights = [*map(_claim_height, wins), *pair_heights]
    sheet, top = Sheet(sum(heights) + MARGIN * (len(heights) + 1)), MARGIN
    for win in wins:
        _draw_claim(sheet, win, paid.get(win), top)
        top += _claim_height(win) + MARGIN
    for pair, height in zip(pairs, pair_heights, strict=True):
        for left, (seat, hand) in zip((MARGIN, (WIDTH + MARGIN) // 2), pair, strict=False):
            sheet.box(left, top, left + (WIDTH - 3 * MARGIN) // 2, top + height, PANEL)
            sheet.stamp(symbols.seat_badge(seat), left + 34, top + 10 + _SMALL / 2, 44)
            _draw_lines(sheet, sorted(hand), left + 64, top + 10, _HAND_ACROSS)
        top += height + MARGIN
    return sheet.png()


def _claim_height(win: Win) -> int:
    return _CLAIM_HEIGHT + _lines_height(laid_out(win).spare, _SPARES_ACROSS)


def _hand_height(hand: Sequence[Card]) -> int:
    return _lines_height(hand, _HAND_ACROSS) + 16


def _lines_height(cards: Sequence[Card], across: int) -> int:
    return ceil(len(cards) / across) * (_SMALL + 4)


def _draw_lines(sheet: Sheet, cards: Sequence[Card], left: float, top: int, across: int) -> None:
    for line, start in enumerate(range(0, len(cards), across)):
        y = top + line * (_SMALL + 4) + _SMALL / 2
        sheet.cards(cards[start : start + across], left, y, _SMALL)


def _draw_claim(sheet: Sheet, win: Win, payout: Payout | None, top: int) -> None:
    sheet.panel(top, _claim_height(win))
    month, day, spare = laid_out(win)
    y, colour = top + 18 + _LARGE / 2, GOLD if payout else MUTED
    sheet.stamp(symbols.seat_badge(win.seat), 58, y, 64)
    slash = _DATE_CENTRE + (len(month) - len(day)) * _LARGE / 2
    sheet.write("/", slash, y, 56, colour)
    date = f"{win.birthday.month}/{win.birthday.day}"
    sheet.stamp(symbols.cake(), _DATE_CENTRE - 8 - width_of(date, 46) / 2, top + 151, 52)
    sheet.write(date, _DATE_CENTRE + 32, top + 154, 46, colour)
    for cards, left in ((month, slash - 28 - len(month) * _LARGE), (day, slash + 28)):
        if win.kind is WinKind.DIRECT and win.cards[-1] in cards:
            x = left + (cards.index(win.cards[-1]) + 0.5) * _LARGE
            sheet.box(x - 50, y - 55, x + 50, y + 55, GOLD)
        sheet.cards(cards, left, y, _LARGE)
    spare_left = max(108, _DATE_CENTRE - len(spare) * _SMALL / 2)
    _draw_lines(sheet, spare, spare_left, top + _CLAIM_HEIGHT - 4, _SPARES_ACROSS)
    _draw_points(sheet, payout, top)


def _draw_points(sheet: Sheet, payout: Payout | None, top: int) -> None:
    """Draw a claim's points, or a sign that a Kaeshi returned it."""
    x = 636
    if payout is None:
        sheet.write("0", x, top + 56, 54, MUTED)
        sheet.stamp(symbols.reverse(MINUS), x, top + 132, 54)
        return
    sheet.write(signed(payout.points), x, top + 66, 64, WHITE)
