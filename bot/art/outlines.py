"""Drawings as plain values, and turning them into pixels.

A drawing is cheap to build, compare and hash, so it can be a cache key or be fingerprinted without
being rendered.
"""

import cmath
import io
import math
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw

BOX = 128
"""The side of the square in which a card or a symbol is drawn."""

_CURVE_STEPS = [step / 8 for step in range(1, 9)]


class Shape(NamedTuple):
    path: str
    """SVG path data, limited to the absolute commands M, L, Q, C and Z."""
    fill: str | None = None
    line: str | None = None
    width: float = 0


class Group(NamedTuple):
    """Parts, back to front: scaled and turned about the origin, then moved to (x, y)."""

    parts: tuple["Shape | Group", ...]
    x: float = 0
    y: float = 0
    scale: float = 1
    degrees: float = 0


Drawing = Shape | Group


def group(*parts: Drawing | None) -> Group:
    return Group(tuple(part for part in parts if part))


def centred(drawing: Drawing, x: float, y: float, size: float) -> Group:
    """Resize a drawing that is `BOX` wide to `size`, and put its centre at (x, y)."""
    return Group((drawing,), x - size / 2, y - size / 2, size / BOX)


def stroke(path: str, colour: str, width: float) -> Shape:
    return Shape(path, None, colour, width)


def dot(x: float, y: float, radius: float, colour: str) -> Shape:
    return stroke(f"M{x:g} {y:g}", colour, 2 * radius)


def rounded(left: float, top: float, right: float, bottom: float, radius: float) -> str:
    """The path of a rectangle with round corners."""
    x0, x1, y0, y1 = left + radius, right - radius, top + radius, bottom - radius
    return (
        f"M{x0} {top} L{x1} {top} Q{right} {top} {right} {y0} L{right} {y1} "
        f"Q{right} {bottom} {x1} {bottom} L{x0} {bottom} Q{left} {bottom} {left} {y1} "
        f"L{left} {y0} Q{left} {top} {x0} {top} Z"
    )


def render(drawing: Drawing, width: int, height: int, oversample: int = 3) -> Image.Image:
    """Pillow does not smooth edges, so this draws larger and then shrinks."""
    image = Image.new("RGBA", (width * oversample, height * oversample))
    pen = ImageDraw.Draw(image)
    for shape, factor, offset in _placed(drawing, oversample, 0):
        for outline in _outlines(shape.path):
            points = [((z := point * factor + offset).real, z.imag) for point in outline]
            if shape.fill:
                pen.polygon(points, shape.fill)
            if shape.line:
                _trace(pen, points, shape.line, shape.width * abs(factor))
    return image.reduce(oversample)


def png(image: Image.Image) -> bytes:
    """Encode as a palette PNG, which is several times smaller and quicker than true colour."""
    file = io.BytesIO()
    image.quantize(255, Image.Quantize.FASTOCTREE).save(file, "PNG")
    return file.getvalue()


def _placed(
    drawing: Drawing, factor: complex, offset: complex
) -> Iterator[tuple[Shape, complex, complex]]:
    """Each shape, with the map z → z × factor + offset that puts it on the image."""
    if isinstance(drawing, Shape):
        yield drawing, factor, offset
        return
    offset += complex(drawing.x, drawing.y) * factor
    factor *= cmath.rect(drawing.scale, math.radians(drawing.degrees))
    for part in drawing.parts:
        yield from _placed(part, factor, offset)


@lru_cache(maxsize=512)
def _outlines(path: str) -> list[list[complex]]:
    outlines: list[list[complex]] = []
    for command, arguments in re.findall(r"([MLQCZ])([^MLQCZ]*)", path):
        numbers = [float(number) for number in arguments.split()]
        points = [complex(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
        if command == "M":
            outlines.append(points)
        elif command == "L":
            outlines[-1] += points
        elif command == "Z":
            outlines[-1].append(outlines[-1][0])
        else:
            controls = [outlines[-1][-1], *points]
            outlines[-1] += [_on_curve(controls, t) for t in _CURVE_STEPS]
    return outlines


def _on_curve(controls: list[complex], t: float) -> complex:
    while len(controls) > 1:
        controls = [a + (b - a) * t for a, b in pairwise(controls)]
    return controls[0]


def _trace(
    pen: ImageDraw.ImageDraw, points: list[tuple[float, float]], colour: str, width: float
) -> None:
    pen.line(points, colour, round(width))
    radius = max(width - 1, 0) / 2
    for x, y in points:  # Pillow's own round joints leave cracks, and it has no round ends
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), colour)
