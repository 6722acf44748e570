"""Kinotake's rules in pictures."""

from functools import cache

from bot.art import symbols
from bot.art.outlines import Shape, rounded
from bot.art.palette import GOLD, MINUS, MUTED, PLUS, RULED, SLATE, WHITE
from bot.art.pictures.kinotake import ScoredHand, ceasefire
from bot.art.sheet import MARGIN, WIDTH, Sheet
from bot.rules.kinotake.cards import SUGINOKO_POWERS, Card, Flavour, Power, Side
from bot.rules.kinotake.scoring import hand_worth
from bot.rules.kinotake.state import LIMIT, Ending
from bot.rules.kinotake.view import Result

KINOKO, TAKENOKO = Side
CHOCOLATE, MATCHA, STRAWBERRY, VANILLA = Flavour

_CARD_BACK = symbols.sticker(Shape(rounded(22, 6, 106, 122, 14), SLATE))


@cache
def sides() -> bytes:
    """Under each banner, one side counts plus and the other minus."""
    sheet = Sheet.of_panels(2, 128)
    for banner, y in zip(Side, sheet.middles, strict=True):
        sheet.card(banner, 78, y, 100)
        for side, left, numbers in ((banner, 206, (8, 5)), (banner.opposite, 498, (3, 6))):
            plus = side is banner
            flavours = (STRAWBERRY, CHOCOLATE) if plus else (MATCHA, VANILLA)
            cards = [Card(n, side, flavour) for n, flavour in zip(numbers, flavours, strict=True)]
            sheet.write("+" if plus else "−", left - 32, y, 76, PLUS if plus else MINUS)
            sheet.cards(cards, left, y, 98)
    return sheet.png()


@cache
def sets() -> bytes:
    """On a Kinoko: two sets that may be played, and one that may not."""
    fives = [Card(5, KINOKO, VANILLA), Card(5, KINOKO, MATCHA), Card(5, TAKENOKO, STRAWBERRY)]
    examples = (([Card(6, TAKENOKO, MATCHA)], "+6"), (fives, "+15"), (fives[:2], None))
    sheet = Sheet.of_panels(3, 96)
    for (cards, adds), y in zip(examples, sheet.middles, strict=True):
        sheet.card(Card(3, KINOKO, CHOCOLATE), 72, y, 84)
        sheet.write("→", 162, y, 46, MUTED)
        sheet.cards(cards, 206, y, 86)
        sheet.stamp(symbols.verdict(bool(adds)), 530, y, 52)
        if adds:
            sheet.write(adds, 632, y, 44)
    return sheet.png()


@cache
def burst() -> bytes:
    """62 and an 8 make 70: six cards go, and the banner flips."""
    sheet = Sheet.of_panels(2, 140)
    y, left, per_point = sheet.middles[0], 40, 9
    limit = left + LIMIT * per_point
    sheet.box(left, y + 26, left + 70 * per_point, y + 52, MINUS)
    sheet.box(left, y + 26, limit, y + 52, RULED)
    sheet.box(left, y + 26, left + 62 * per_point, y + 52, PLUS)
    sheet.box(limit - 2, y + 14, limit + 2, y + 62, GOLD)
    sheet.write(str(LIMIT), limit, y - 14, 40, GOLD)
    sheet.write("62 +", 112, y - 22, 50)
    sheet.card(Card(8, TAKENOKO, STRAWBERRY), 236, y - 24, 82)
    sheet.write("= 70", 356, y - 22, 50, MINUS)
    y = sheet.middles[1]
    sheet.write("−6", 82, y, 56, MINUS)
    for place in range(70 - LIMIT):
        sheet.stamp(_CARD_BACK, 178 + 34 * place, y, 88)
    sheet.card(KINOKO, 472, y, 92)
    sheet.write("→", 560, y, 50, MUTED)
    sheet.card(TAKENOKO, 646, y, 92)
    return sheet.png()


@cache
def scoring() -> bytes:
    """The bonus is matcha. Two hands score 6 and −20, so the ender scores 14."""
    bonus = Card(1, KINOKO, MATCHA)
    first = [Card(8, KINOKO, MATCHA), Card(3, KINOKO, VANILLA), Card(2, TAKENOKO, MATCHA), Card(9)]
    second = [Card(1, TAKENOKO, CHOCOLATE), Card(7, KINOKO, MATCHA), Card(7, KINOKO, STRAWBERRY)]
    hands = [ScoredHand(0, first, KINOKO, bonus), ScoredHand(1, second, TAKENOKO, bonus)]
    points = [hand_worth(hand.cards, hand.banner, bonus) for hand in hands]
    return ceasefire(hands, Result(2, Ending.RAN_OUT, (), (*points, -sum(points))))


@cache
def suginoko() -> bytes:
    """The five Suginoko, each above what it does to the count."""
    sheet = Sheet.of_panels(1, 204)
    step = (WIDTH - 4 * MARGIN) / len(SUGINOKO_POWERS)
    for place, (number, power) in enumerate(SUGINOKO_POWERS.items()):
        x = 2 * MARGIN + (place + 0.5) * step
        sheet.card(Card(number), x, 90, 124)
        subtracts = power is Power.SUBTRACT
        sheet.write(
            f"−{number}" if subtracts else f"+{number}", x, 182, 38, PLUS if subtracts else WHITE
        )
    return sheet.png()
