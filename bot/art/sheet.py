"""The surface on which a picture is laid out."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from PIL import Image, ImageDraw

from bot.art.faces import Subject, face
from bot.art.numerals import numerals, width_of
from bot.art.outlines import Drawing, centred, png, render
from bot.art.palette import PANEL, TABLE, WHITE
from bot.rules.kinotake.cards import Side

WIDTH = 720
"""A phone shows this at little over a third of its size, so everything on it is drawn large."""
MARGIN = 12


class Sheet:
    """An `x` or a `y` is the centre of the thing drawn. Edges are named `left`, `top` and so on."""

    def __init__(self, height: int) -> None:
        self._image = Image.new("RGB", (WIDTH, height), TABLE)
        self.middles: list[float] = []
        """The y of the centre of each panel drawn so far."""

    @classmethod
    def of_panels(cls, count: int, height: int) -> "Sheet":
        sheet = cls(count * (height + MARGIN) + MARGIN)
        for place in range(count):
            sheet.panel(MARGIN + place * (height + MARGIN), height)
        return sheet

    def box(self, left: float, top: float, right: float, bottom: float, colour: str) -> None:
        radius = min(14, (right - left) // 2, (bottom - top) // 2)
        ImageDraw.Draw(self._image).rounded_rectangle((left, top, right, bottom), radius, colour)

    def panel(self, top: float, height: float) -> None:
        self.box(MARGIN, top, WIDTH - MARGIN, top + height, PANEL)
        self.middles.append(top + height / 2)

    def stamp(self, drawing: Drawing, x: float, y: float, size: int) -> None:
        self._paste(_sprite(drawing, size), x, y)

    def card(self, subject: Subject | Side, x: float, y: float, size: int) -> None:
        self.stamp(face(subject), x, y, size)

    def cards(self, subjects: Sequence[Subject], left: float, y: float, size: int) -> float:
        """Lay cards side by side, and give the right edge of the last."""
        for place, subject in enumerate(subjects):
            self.card(subject, left + (place + 0.5) * size, y, size)
        return left + len(subjects) * size

    def write(self, text: str, x: float, y: float, height: int, colour: str = WHITE) -> None:
        self._paste(_label(text, height, colour), x, y)

    def draw(self, drawing: Drawing) -> None:
        """Draw in the sheet's own coordinates. It is slower than a stamp, and never cached."""
        layer = render(drawing, *self._image.size, oversample=2)
        self._image.paste(layer, mask=layer)

    def png(self) -> bytes:
        return png(self._image)

    def _paste(self, sprite: Image.Image, x: float, y: float) -> None:
        corner = round(x - sprite.width / 2), round(y - sprite.height / 2)
        self._image.paste(sprite, corner, sprite)


def fitted(text: str, height: int, room: float) -> int:
    """The largest text height, up to `height`, at which the text fits in the width `room`."""
    return min(height, int(room / width_of(text, 1)))


# Threads share the cached images, which is safe because they are only ever read.
@lru_cache(maxsize=320)
def _sprite(drawing: Drawing, size: int) -> Image.Image:
    return render(centred(drawing, size / 2, size / 2, size), size, size)


@lru_cache(maxsize=128)
def _label(text: str, height: int, colour: str) -> Image.Image:
    width, tall = ceil(width_of(text, height)) + 4, ceil(height * 1.25)
    return render(numerals(text, width / 2, tall / 2, height, colour), width, tall)
