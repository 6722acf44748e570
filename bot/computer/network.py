"""A small neural network, read from a file that a program in training/ wrote."""

import json
import struct
from collections.abc import Sequence
from functools import cache
from pathlib import Path

_WEIGHT_UNIT = 10_000
"""The files give weights to four decimal places."""
_INPUT_UNIT = 4096
_LANE = 64


class _Layer:
    """Packs each input's weights into one long integer, with a 64-bit lane for each output.

    One multiplication then does a whole row, which is several times quicker than lists of floats.
    """

    def __init__(self, rows: Sequence[Sequence[float]], input_unit: int) -> None:
        biases, *self._rows = (_packed([round(w * _WEIGHT_UNIT) for w in row]) for row in rows)
        self._biases = biases * input_unit
        self._sign_bits = _packed([1 << _LANE - 1] * len(rows[0]))
        self._lanes = struct.Struct(f"<{len(rows[0])}q")

    def outputs(self, inputs: Sequence[int]) -> tuple[int, ...]:
        total = sum([x * row for x, row in zip(inputs, self._rows, strict=True) if x], self._biases)
        # A negative lane has borrowed 1 from the next lane. Adding 2**63 to every lane undoes the
        # borrowing, and the XOR then leaves each lane in two's complement.
        total = (total + self._sign_bits) ^ self._sign_bits
        return self._lanes.unpack(total.to_bytes(self._lanes.size, "little"))


class Network:
    def __init__(self, layers: Sequence[Sequence[Sequence[float]]]) -> None:
        """Each layer is a row of biases and then a row of weights for each input.

        The last layer has one output.
        """
        self._layers = [
            _Layer(rows, _INPUT_UNIT * _WEIGHT_UNIT**depth) for depth, rows in enumerate(layers)
        ]
        self._output_unit: int = _INPUT_UNIT * _WEIGHT_UNIT ** len(layers)

    def rate(self, features: Sequence[float]) -> float:
        signals = [round(x * _INPUT_UNIT) if x else 0 for x in features]
        for layer in self._layers[:-1]:
            signals = [x * (x > 0) for x in layer.outputs(signals)]
        return self._layers[-1].outputs(signals)[0] / self._output_unit


@cache
def load(path: Path) -> Network:
    return Network(json.loads(path.read_bytes()))


def one_of(number: int | None, first: int, last: int) -> list[bool]:
    """One-hot encoding: a feature for each number from `first` to `last`, with at most one set."""
    return [number == one for one in range(first, last + 1)]


def clamp(number: float, limit: float) -> float:
    return max(-limit, min(number, limit))


def _packed(numbers: Sequence[int]) -> int:
    return sum(number << _LANE * lane for lane, number in enumerate(numbers))
