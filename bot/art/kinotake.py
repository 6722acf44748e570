"""Kinotake's cards and banners.

A card has to be read at 20 pixels, on a button. Its side matters most, so both its colour and its
silhouette show the side, as 🍄 and 🎍 do. The number is as large as the silhouette allows.
"""

from typing import NamedTuple

from bot.art import symbols
from bot.art.numerals import numerals
from bot.art.outlines import Drawing, Shape, centred, dot, group, rounded, stroke
from bot.art.palette import CEDAR, CREAM, GOLD, INK, NIGHT, WHITE
from bot.art.symbols import smile, sticker
from bot.rules.kinotake.cards import Card, Flavour, Power, Side


class Starred(NamedTuple):
    """A card of the round's bonus flavour, whichever flavour that is."""

    number: int
    side: Side


class Look(NamedTuple):
    body: str
    figure: str


class Mark(NamedTuple):
    colour: str
    path: str


LOOKS = {Side.KINOKO: Look("#d8281c", WHITE), Side.TAKENOKO: Look("#8fdc5a", INK)}

_LEAF = "M4 124 C-4 40 40 2 124 4 C128 88 88 130 4 124 Z"
_SCOOP = "M64 8 C139 8 139 120 64 120 C-11 120 -11 8 64 8 Z"
_STAR = "M64 2 L82 42 126 47 93 77 102 121 64 99 26 121 35 77 2 47 46 42 Z"

MARKS = {
    Flavour.CHOCOLATE: Mark("#63361c", rounded(14, 14, 114, 114, 8)),
    Flavour.MATCHA: Mark("#3f9a3c", _LEAF),
    Flavour.STRAWBERRY: Mark("#ff94c2", symbols.HEART),
    Flavour.VANILLA: Mark("#fff8e6", _SCOOP),
}

_CAP = "M5 76 C5 28 30 5 64 5 C98 5 123 28 123 76 C123 96 100 99 64 99 C28 99 5 96 5 76 Z"
_STEM = "M46 92 L82 92 Q86 104 85 113 C84 122 76 123 64 123 C52 123 44 122 43 113 Q42 104 46 92 Z"
_SHOOT = (
    "M64 4 Q82 17 90 38 L99 34 Q99 52 105 70 L114 65 Q113 86 116 109 C117 121 98 123 64 123 "
    "C30 123 11 121 12 109 Q15 86 14 65 L23 70 Q29 52 29 34 L38 38 Q46 17 64 4 Z"
)
_SHOOT_TIP = "M64 4 Q77 14 85 28 Q74 29 64 34 Q54 29 43 28 Q51 14 64 4 Z"
_TREE = "M64 2 L94 42 80 42 110 76 92 76 122 108 6 108 36 76 18 76 48 42 34 42 Z"

_POWER_SIGNS = {
    Power.REVERSE: symbols.reverse(GOLD),
    Power.FLIP_A_BANNER: symbols.flag(GOLD),
    Power.TAKE_TWO_ALONG: symbols.three_cards(GOLD, NIGHT),
    Power.SUBTRACT: symbols.arrow_down(GOLD),
    Power.WIN_AT_THE_LIMIT: symbols.crown(GOLD),
}


def face(card: Card) -> Drawing:
    if card.side is None or card.flavour is None:
        return _suginoko(card)
    y = 108 if card.side is Side.KINOKO else 20
    return group(_numbered(card.number, card.side), centred(flavour_mark(card.flavour), 108, y, 40))


def starred(card: Starred) -> Drawing:
    """The card on gold, with a star in place of its flavour's mark."""
    gold = Shape(rounded(0, 0, 128, 128, 22), GOLD)
    star = centred(Shape(_STAR, INK), 106, 106 if card.side is Side.KINOKO else 22, 42)
    return group(gold, centred(_numbered(*card), 59, 66, 116), star)


def flavour_mark(flavour: Flavour) -> Drawing:
    colour, path = MARKS[flavour]
    return centred(group(stroke(path, WHITE, 36), Shape(path, colour, INK, 13)), 64, 64, 102)


def banner(side: Side) -> Drawing:
    colour, ink = LOOKS[side]
    if side is Side.KINOKO:
        cloth = Shape("M14 12 L114 12 114 121 64 106 14 121 Z", colour)
        spots = dot(36, 56, 12, colour), dot(72, 32, 10, colour), dot(94, 66, 11, colour)
        emblem = group(Shape(_STEM, CREAM), Shape(_CAP, CREAM), *spots)
    else:
        cloth = Shape("M14 12 L114 12 114 104 64 122 14 104 Z", colour)
        sheaths = stroke("M38 38 Q72 49 105 70 M90 38 Q52 51 23 70", ink, 5)
        emblem = group(Shape(_SHOOT, CREAM, ink, 5), sheaths, smile(64, 90, 1.7))
    rod = Shape(rounded(6, 6, 122, 17, 5), GOLD)
    return group(sticker(cloth, rod), centred(emblem, 64, 62, 82))


def _numbered(number: int, side: Side) -> Drawing:
    look = LOOKS[side]
    if side is Side.KINOKO:
        return group(
            sticker(Shape(_STEM, CREAM), Shape(_CAP, look.body)),
            dot(21, 72, 7, CREAM),
            dot(106, 60, 7, CREAM),
            smile(64, 109, 0.85),
            numerals(str(number), 64, 53, 76, look.figure),
        )
    return group(
        sticker(Shape(_SHOOT, look.body)),
        Shape(_SHOOT_TIP, CREAM, INK, 4.5),
        numerals(str(number), 64, 78, 74, look.figure),
    )


def _suginoko(card: Card) -> Drawing:
    assert card.power
    tree = group(stroke("M64 100 L64 120", CREAM, 20), Shape(_TREE, CEDAR), smile(64, 78, 1.7))
    return group(
        sticker(Shape(rounded(6, 6, 122, 122, 22), NIGHT)),
        centred(tree, 38, 31, 42),
        centred(_POWER_SIGNS[card.power], 90, 31, 36),
        numerals(str(card.number), 64, 85, 62, WHITE),
    )
