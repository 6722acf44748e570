"""Shuffles and other random choices, derived from a match's secret seed.

The `random` module is not used. Its algorithms may change between Python versions, which would
alter a stored match, and its state can be worked out from the cards that it has dealt.
"""

import hashlib
import secrets
import struct
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def new_seed() -> str:
    return secrets.token_hex(32)


def shuffled(items: Sequence[T], seed: str, occasion: str) -> tuple[T, ...]:
    """The items in an order that only the seed and the occasion decide."""
    stream = hashlib.shake_256(f"{seed}/{occasion}".encode()).digest(8 * len(items))
    keys = struct.unpack(f">{len(items)}Q", stream)
    return tuple(items[index] for index in sorted(range(len(items)), key=keys.__getitem__))


def starter(seats: int, seed: str, round_number: int) -> int:
    """Who starts a round: the first starter is random, and after that it rotates."""
    first = shuffled(range(seats), seed, "starter")[0]
    return (first + round_number - 1) % seats
