"""A tournament's podium. It shows seat marks, and the message beside it gives the names."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.art.numerals import figure
from bot.art.outlines import Drawing, Group, Shape, group, rounded, stroke
from bot.art.palette import BRONZE, GOLD, INK, SEATS, SILVER
from bot.art.sheet import WIDTH, Sheet
from bot.art.symbols import seat_badge

_HEIGHT, _FLOOR = 520, 508
_STEP_WIDTH = 200
_STEPS = ((0, 220, GOLD), (-1, 170, SILVER), (1, 130, BRONZE))
"""For each place: its column (0 is the middle), its height and its colour."""
_CONFETTI = 36


class PodiumStep(NamedTuple):
    """Where a player sat in the final, and the points that they made there."""

    seat: int
    points: int


def podium_picture(steps: Sequence[PodiumStep | None]) -> bytes:
    """Takes the champion's step first. None stands for a player with no result in the final."""
    sheet = Sheet.of_panels(1, _HEIGHT)
    sheet.draw(group(*map(_confetti, range(_CONFETTI))))
    for place, (step, (across, height, colour)) in enumerate(zip(steps, _STEPS, strict=False), 1):
        x, top = WIDTH / 2 + across * (_STEP_WIDTH + 8), _FLOOR - height
        sheet.box(x - _STEP_WIDTH / 2, top, x + _STEP_WIDTH / 2, _FLOOR, colour)
        sheet.write(str(place), x, top + height / 2, 84, INK)
        size = 150 if place == 1 else 100
        sheet.stamp(_cup(colour), x, top - size / 2 - 4, size)
        if step:
            sheet.stamp(seat_badge(step.seat), x - 50, top - size - 44, 52)
            sheet.write(figure(step.points), x + 34, top - size - 44, 44)
    return sheet.png()


def _cup(colour: str) -> Drawing:
    return group(
        stroke("M30 20 C-4 16 2 62 42 64 M98 20 C132 16 126 62 86 64 M64 76 L64 112", colour, 10),
        Shape("M26 4 L102 4 C104 56 92 84 64 86 C36 84 24 56 26 4 Z", colour),
        Shape(rounded(34, 108, 94, 126, 6), colour),
    )


def _confetti(n: int) -> Drawing:
    """One piece of confetti, in the top corners. Coprime strides scatter it without randomness."""
    x = 40 + n * 67 % 190 + n % 2 * 450
    return Group((stroke("M-6 0 L6 0", SEATS[n % 5], 7),), x, 36 + n * 41 % 110, degrees=n * 53)
