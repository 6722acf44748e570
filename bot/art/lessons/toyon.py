"""Toyon's rules in pictures."""

from functools import cache

from bot.art import symbols
from bot.art.palette import GOLD, MUTED
from bot.art.sheet import WIDTH, Sheet
from bot.rules.toyon import spells
from bot.rules.toyon.cards import DRAW_TWO, JOKER, OPEN, REVERSE, SKIP, WILD, Card, Suit

CLUBS, DIAMONDS, HEARTS, SPADES = Suit

_SUITS_IN_TURN = (HEARTS, SPADES, DIAMONDS, CLUBS)


def _hand(*ranks: int) -> list[Card]:
    return [Card(rank, suit) for rank, suit in zip(ranks, _SUITS_IN_TURN, strict=False)]


@cache
def birthday() -> bytes:
    """12, 2 and 8 spell December 28."""
    sheet = Sheet.of_panels(1, 170)
    y, (month, *day) = sheet.middles[0], _hand(12, 2, 8)
    sheet.card(month, 84, y, 116)
    sheet.write("/", 162, y, 64, GOLD)
    sheet.cards(day, 182, y, 116)
    sheet.write("=", 452, y, 56, MUTED)
    sheet.stamp(symbols.cake(), 596, y - 34, 82)
    sheet.write("12/28", 596, y + 46, 50, GOLD)
    return sheet.png()


@cache
def plays(jokers: bool = True) -> bytes:
    """What goes on a 5 of hearts and what does not, above the cards with an effect."""
    sheet = Sheet.of_panels(2, 112)
    y = sheet.middles[0]
    sheet.card(Card(5, HEARTS), 70, y, 92)
    sheet.write("→", 156, y, 46, MUTED)
    sheet.cards([Card(11, HEARTS), Card(5, SPADES)], 198, y, 92)
    sheet.stamp(symbols.verdict(True), 418, y, 52)
    sheet.card(Card(7, CLUBS), 564, y, 92)
    sheet.stamp(symbols.verdict(False), 644, y, 52)
    special = _hand(SKIP, DRAW_TWO, WILD) + _hand(REVERSE, OPEN, *[JOKER] * jokers)
    for place, card in enumerate(special):
        sheet.card(card, WIDTH / 2 + 114 * (place - (len(special) - 1) / 2), sheet.middles[1], 98)
    return sheet.png()


@cache
def spellings(jokers: bool = True) -> bytes:
    """Three complete hands, and one that a stray card spoils."""
    examples = (
        (12, 28, (1, 2, 2, 8)),
        (9, 20, (9, 2, 10)),
        (2, 3, (2, 2, 3, JOKER) if jokers else (2, 2, 3)),
        (2, 3, (2, 3, 4)),
    )
    sheet = Sheet.of_panels(len(examples), 92)
    for (month, day, ranks), y in zip(examples, sheet.middles, strict=True):
        sheet.write(f"{month}/{day}", 120, y, 44, GOLD)
        sheet.cards(_hand(*ranks), 244, y, 82)
        sheet.stamp(symbols.verdict(spells(ranks, month, day)), 644, y, 52)
    return sheet.png()


@cache
def wins() -> bytes:
    """An Agari, a Direct on another player's 8, and a Kaeshi of an Agari."""
    sheet = Sheet.of_panels(3, 112)
    agari, direct, kaeshi = sheet.middles
    hand = _hand(12, 2, 8)
    for y, cards, points in ((agari, hand, "+1"), (direct, hand[:2], "+2"), (kaeshi, hand, "+4")):
        sheet.stamp(symbols.seat_badge(0), 54, y, 52)
        sheet.cards(cards, 90, y, 84)
        sheet.write(points, 648, y, 52, GOLD)
    sheet.box(258, direct - 48, 342, direct + 48, GOLD)
    sheet.card(hand[2], 300, direct, 84)
    sheet.write("←", 386, direct, 46, MUTED)
    sheet.stamp(symbols.seat_badge(1), 450, direct, 44)
    sheet.stamp(symbols.reverse(MUTED), 386, kaeshi, 50)
    sheet.stamp(symbols.seat_badge(1), 450, kaeshi, 44)
    sheet.cards([Card(2, CLUBS), Card(3, HEARTS)], 478, kaeshi, 56)
    return sheet.png()
