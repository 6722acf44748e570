"""Round, heavy numerals that are legible at ten pixels high, where a text font is too thin."""

from bot.art.outlines import Group, stroke

_HEIGHT = 100
_WEIGHT = 24
_GAP = 9

# Each glyph is a width and the path of the pen's centre, in a box that is _HEIGHT high.
_GLYPHS = {
    "0": (54, "M27 0 C-9 0 -9 100 27 100 C63 100 63 0 27 0"),
    "1": (24, "M0 18 L24 0 L24 100"),
    "2": (56, "M1 20 C8 -8 56 -6 54 28 C53 52 20 70 1 100 L56 100"),
    "3": (56, "M3 12 C20 -8 54 -2 52 24 C51 40 38 47 24 47 C66 47 66 100 26 100 Q8 100 0 88"),
    "4": (64, "M48 100 L48 0 L42 0 L0 72 L64 72"),
    "5": (56, "M50 0 L9 0 L5 45 C30 30 56 42 56 68 C56 102 16 108 1 88"),
    "6": (58, "M44 0 C16 8 0 38 0 68 C0 111 58 111 58 70 C58 34 6 32 0 68"),
    "7": (56, "M0 0 L56 0 Q26 48 20 100"),
    "8": (58, "M29 46 C-4 46 -4 0 29 0 C62 0 62 46 29 46 C-9 46 -9 99 29 99 C67 99 67 46 29 46"),
    "9": (58, "M14 100 C42 92 58 62 58 32 C58 -11 0 -11 0 30 C0 66 52 68 58 32"),
    "+": (56, "M0 52 L56 52 M28 24 L28 80"),
    "−": (48, "M0 52 L48 52"),
    "×": (48, "M0 30 L48 78 M48 30 L0 78"),
    "=": (54, "M0 32 L54 32 M0 72 L54 72"),
    "/": (36, "M36 -4 L0 104"),
    "(": (20, "M20 -8 Q-20 50 20 108"),
    ")": (20, "M0 -8 Q40 50 0 108"),
    "→": (84, "M0 52 L84 52 M52 20 L84 52 L52 84"),
    "←": (84, "M0 52 L84 52 M32 20 L0 52 L32 84"),
    " ": (0, ""),
}


def figure(number: int) -> str:
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return f"+{number}" if number > 0 else figure(number)


def width_of(text: str, height: float) -> float:
    width = sum(_GLYPHS[character][0] + _WEIGHT + _GAP for character in text) - _GAP
    return width * height / (_HEIGHT + _WEIGHT)


def numerals(text: str, x: float, y: float, height: float, colour: str) -> Group:
    """Digits and arithmetic signs, centred on (x, y)."""
    glyphs, left = [], _WEIGHT / 2
    for character in text:
        width, path = _GLYPHS[character]
        glyphs.append(Group((stroke(path, colour, _WEIGHT),), left, _WEIGHT / 2))
        left += width + _WEIGHT + _GAP
    scale = height / (_HEIGHT + _WEIGHT)
    return Group(tuple(glyphs), x - width_of(text, height) / 2, y - height / 2, scale)
