"""Kinotake's cards and banners.

At emoji size only the silhouette can show a card's side, so each card is shaped like a mushroom or
a bamboo shoot.
"""

from typing import NamedTuple

from bot.art import symbols
from bot.art.numerals import numerals
from bot.art.outlines import Drawing, Group, Shape, centred, dot, group, rounded, stroke
from bot.art.palette import CEDAR, CREAM, GOLD, INK, NIGHT, WHITE
from bot.art.symbols import smile, sticker
from bot.rules.kinotake.cards import Card, Flavour, Power, Side


class Look(NamedTuple):
    body: str
    trim: str
    figure: str
    mark: str


_LEAF = "M4 124 C-4 40 40 2 124 4 C128 88 88 130 4 124 Z"
_SCOOP = "M64 8 C139 8 139 120 64 120 C-11 120 -11 8 64 8 Z"

LOOKS = {
    Flavour.CHOCOLATE: Look("#63361c", "#96603a", WHITE, rounded(14, 14, 114, 114, 8)),
    Flavour.MATCHA: Look("#3f9a3c", "#86cc62", WHITE, _LEAF),
    Flavour.STRAWBERRY: Look("#ff94c2", "#ffd3e6", INK, symbols.HEART),
    Flavour.VANILLA: Look("#ffee9c", "#e9bd4a", INK, _SCOOP),
}

_CAP = "M6 68 C6 26 32 6 64 6 C96 6 122 26 122 68 C122 84 100 86 64 86 C28 86 6 84 6 68 Z"
_STEM = "M46 80 L82 80 Q87 98 86 110 C85 122 76 122 64 122 C52 122 43 122 42 110 Q41 98 46 80 Z"
_SHOOT = (
    "M64 5 Q79 20 85 41 L93 37 Q93 54 99 72 L108 67 Q107 86 111 108 C112 120 96 122 64 122 "
    "C32 122 16 120 17 108 Q21 86 20 67 L29 72 Q35 54 35 37 L43 41 Q49 20 64 5 Z"
)
_SHOOT_TIP = "M64 5 Q79 20 85 41 Q74 44 64 50 Q54 44 43 41 Q49 20 64 5 Z"
_TREE = "M64 2 L94 42 80 42 110 76 92 76 122 108 6 108 36 76 18 76 48 42 34 42 Z"

_POWER_SIGNS = {
    Power.REVERSE: symbols.reverse(GOLD),
    Power.FLIP_A_BANNER: symbols.flag(GOLD),
    Power.TAKE_TWO_ALONG: symbols.three_cards(GOLD, NIGHT),
    Power.SUBTRACT: symbols.arrow_down(GOLD),
    Power.WIN_AT_THE_LIMIT: symbols.crown(GOLD),
}


def face(card: Card) -> Drawing:
    if card.flavour is None:
        return _suginoko(card)
    look = LOOKS[card.flavour]
    mark = flavour_mark(card.flavour)
    if card.side is Side.KINOKO:
        figure = numerals(str(card.number), 64, 47, 62, look.figure)
        return group(_mushroom(look), figure, centred(mark, 108, 107, 40))
    figure = numerals(str(card.number), 60, 86, 60, look.figure)
    return group(Group((_shoot(look),), x=-4), figure, centred(mark, 108, 21, 40))


def flavour_mark(flavour: Flavour) -> Drawing:
    look = LOOKS[flavour]
    mark = group(stroke(look.mark, WHITE, 36), Shape(look.mark, look.body, INK, 13))
    return centred(mark, 64, 64, 102)


def banner(side: Side) -> Drawing:
    if side is Side.KINOKO:
        cloth = Shape("M14 12 L114 12 114 121 64 106 14 121 Z", "#ee6a1f")
        spots = dot(36, 50, 11, "#ee6a1f"), dot(72, 30, 9, "#ee6a1f"), dot(94, 58, 10, "#ee6a1f")
        emblem = group(Shape(_STEM, CREAM), Shape(_CAP, CREAM), *spots, smile(64, 100, 1.2))
    else:
        cloth = Shape("M14 12 L114 12 114 104 64 122 14 104 Z", "#1668c4")
        sheaths = stroke("M43 41 Q72 51 99 72 M85 41 Q52 53 29 72", "#1668c4", 5)
        emblem = group(Shape(_SHOOT, CREAM), sheaths, smile(64, 90, 1.7))
    rod = Shape(rounded(6, 6, 122, 17, 5), GOLD)
    return group(sticker(cloth, rod), centred(emblem, 64, 62, 86))


def _mushroom(look: Look) -> Drawing:
    spots = ((22, 62, 8), (30, 37, 5), (103, 54, 9))
    return group(
        sticker(Shape(_STEM, CREAM), Shape(_CAP, look.body)),
        *(dot(x, y, radius, look.trim) for x, y, radius in spots),
        smile(64, 102, 0.95),
    )


def _shoot(look: Look) -> Drawing:
    sheaths = "M31 78 L40 85 M23 99 Q34 105 41 116 M97 78 L88 85 M105 99 Q94 105 87 116"
    return group(
        sticker(Shape(_SHOOT, look.body)),
        stroke(sheaths, look.trim, 3.5),
        Shape(_SHOOT_TIP, CREAM, INK, 4.5),
        smile(64, 32, 0.85),
    )


def _suginoko(card: Card) -> Drawing:
    assert card.power
    tree = group(stroke("M64 100 L64 120", CREAM, 20), Shape(_TREE, CEDAR), smile(64, 78, 1.7))
    return group(
        sticker(Shape(rounded(6, 6, 122, 122, 22), NIGHT)),
        centred(tree, 38, 36, 50),
        centred(_POWER_SIGNS[card.power], 90, 36, 42),
        numerals(str(card.number), 64, 90, 52, WHITE),
    )
