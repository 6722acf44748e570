"""Toyon's playing cards: a large number, the suit, and a sign for any effect."""

from bot.art import symbols
from bot.art.numerals import numerals
from bot.art.outlines import Drawing, Shape, centred, dot, group, rounded
from bot.art.palette import CREAM, GOLD, INK, RED, SLATE, WHITE
from bot.rules.toyon.cards import DRAW_TWO, JOKER, OPEN, REVERSE, SKIP, WILD, Card, Suit

_FOOT = "M64 70 Q62 110 42 126 L86 126 Q66 110 64 70 Z"
_SPADE = "M64 0 C84 32 120 50 120 80 C120 108 80 114 64 86 C48 114 8 108 8 80 C8 50 44 32 64 0 Z"

_SUITS: dict[Suit, Drawing] = {
    Suit.SPADES: Shape(f"{_SPADE} {_FOOT}", INK),
    Suit.HEARTS: Shape(symbols.HEART, RED),
    Suit.DIAMONDS: Shape("M64 -2 Q86 36 118 64 Q86 92 64 130 Q42 92 10 64 Q42 36 64 -2 Z", RED),
    Suit.CLUBS: group(
        *(dot(x, y, 27, INK) for x, y in ((64, 27), (25, 80), (103, 80))),
        Shape(f"M64 40 L64 74 30 80 64 74 98 80 64 74 {_FOOT}", INK, INK, 10),
    ),
}

_EFFECT_SIGNS = {
    SKIP: symbols.no_entry(SLATE),
    DRAW_TWO: numerals("+2", 60, 64, 96, SLATE),
    WILD: symbols.asterisk(SLATE),
    REVERSE: symbols.reverse(SLATE),
    OPEN: symbols.eye(SLATE),
}


def face(card: Card) -> Drawing:
    colour = RED if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else INK
    blank = Shape(rounded(4, 3, 124, 125, 20), WHITE, SLATE, 4)
    if card.rank == JOKER:
        return group(blank, _jester(colour))
    effect, suit, is_wide = _EFFECT_SIGNS.get(card.rank), _SUITS[card.suit], card.rank >= 10
    return group(
        blank,
        numerals(str(card.rank), 50 if is_wide else 38, 42, 68, colour),
        centred(suit, 96, 98, 46) if is_wide else centred(suit, 90, 90, 58),
        centred(effect, 30, 102, 32) if effect else None,
    )


def _jester(colour: str) -> Drawing:
    sides = "M36 76 Q36 56 22 54 Q46 26 64 66 Q82 26 106 54 Q92 56 92 76 Z"
    return group(
        dot(64, 88, 29, INK),
        dot(64, 88, 25, CREAM),
        Shape("M46 70 Q48 38 64 20 Q80 38 82 70 Z", GOLD, INK, 4),
        Shape(sides, colour, colour, 6),
        *(dot(x, y, 7, colour) for x, y in ((22, 60), (64, 18), (106, 60))),
        symbols.smile(64, 92, 1.25),
    )
