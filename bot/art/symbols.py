"""Small signs that cards and pictures share. Most fill a square of side `BOX`."""

from bot.art.outlines import Drawing, Group, Shape, dot, group, rounded, stroke
from bot.art.palette import BLUSH, CEDAR, CREAM, GOLD, INK, MINUS, SEATS, WHITE

HEART = "M64 122 C30 92 2 70 2 40 C2 4 50 -4 64 34 C78 -4 126 4 126 40 C126 70 98 92 64 122 Z"


def sticker(*shapes: Shape) -> Group:
    """Outline shapes in a dark line and then a white one, to show on light and dark backgrounds."""
    halo = (stroke(shape.path, WHITE, 11) for shape in shapes)
    return group(*halo, *(Shape(shape.path, shape.fill, INK, 4.5) for shape in shapes))


def smile(x: float, y: float, scale: float = 1) -> Group:
    cheeks = dot(-14, 5, 3.5, BLUSH), dot(14, 5, 3.5, BLUSH)
    eyes = dot(-9, 0, 3, INK), dot(9, 0, 3, INK)
    return Group((*cheeks, *eyes, stroke("M-3.5 4 Q0 9 3.5 4", INK, 2.2)), x, y, scale)


def seat_badge(seat: int) -> Drawing:
    """A circle, a square, a crescent, a clover, a heart or a diamond."""
    colour = SEATS[seat]
    leaves = (dot(x, y, 29, colour) for x in (35, 93) for y in (35, 93))
    return (
        dot(64, 64, 58, colour),
        Shape(rounded(10, 10, 118, 118, 14), colour),
        Shape("M84 4 C150 50 118 138 44 122 C26 118 12 108 4 92 C70 112 110 54 84 4 Z", colour),
        group(*leaves, dot(64, 64, 14, colour)),
        Shape(HEART, colour),
        Shape("M64 0 L128 64 64 128 0 64 Z", colour),
    )[seat]


def reverse(colour: str) -> Drawing:
    return group(
        stroke("M16 34 L84 34 M112 94 L44 94", colour, 22),
        Shape("M80 2 L126 34 80 66 Z M48 62 L2 94 48 126 Z", colour),
    )


def flag(colour: str) -> Drawing:
    return group(stroke("M22 12 L22 118", colour, 18), Shape("M22 4 L124 44 22 84 Z", colour))


def three_cards(colour: str, behind: str) -> Drawing:
    card = Shape(rounded(-26, -112, 26, -30, 10), colour, behind, 9)
    return group(*(Group((card,), 64, 134, 1.05, degrees) for degrees in (-24, 0, 24)))


def arrow_down(colour: str) -> Drawing:
    return Shape("M44 4 L84 4 84 58 122 58 64 124 6 58 44 58 Z", colour)


def crown(colour: str) -> Drawing:
    return Shape("M16 110 L6 26 40 60 64 14 88 60 122 26 112 110 Z", colour, colour, 8)


def no_entry(colour: str) -> Drawing:
    ring = "M64 12 C133 12 133 116 64 116 C-5 116 -5 12 64 12 M30 30 L98 98"
    return stroke(ring, colour, 20)


def eye(colour: str) -> Drawing:
    lids = Shape("M0 64 Q64 -26 128 64 Q64 154 0 64 Z", colour)
    return group(lids, dot(64, 64, 31, WHITE), dot(64, 64, 19, colour))


def asterisk(colour: str) -> Drawing:
    return stroke("M64 10 L64 118 M17 37 L111 91 M17 91 L111 37", colour, 20)


def verdict(allowed: bool) -> Drawing:
    if allowed:
        return stroke("M14 68 L48 104 114 24", CEDAR, 24)
    return stroke("M22 22 L106 106 M106 22 L22 106", MINUS, 24)


def cake() -> Drawing:
    icing = "M14 72 Q14 58 28 58 L100 58 Q114 58 114 72 L114 82 Q102 98 89 82 Q76 98 64 82 "
    return group(
        Shape(rounded(14, 62, 114, 116, 10), BLUSH),
        Shape(icing + "Q52 98 39 82 Q26 98 14 82 Z", CREAM),
        stroke("M8 118 L120 118 M38 38 L38 58 M64 38 L64 58 M90 38 L90 58", WHITE, 8),
        *(Shape(f"M{x} 4 C{x + 18} 34 {x - 18} 34 {x} 4 Z", GOLD, GOLD, 3) for x in (38, 64, 90)),
    )
