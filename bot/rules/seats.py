"""Turn order, and copying a tuple with one seat's value or some cards changed."""

from collections.abc import Iterable
from functools import cache
from typing import TypeVar

from bot.rules.contract import NotInHand

T = TypeVar("T")

CLOCKWISE = 1


@cache
def others(seat: int, seats: int, direction: int = CLOCKWISE) -> tuple[int, ...]:
    """Every other seat, in turn order from this one."""
    return tuple((seat + direction * step) % seats for step in range(1, seats))


def with_seat(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    changed = list(values)
    changed[seat] = value
    return tuple(changed)


def without(hand: tuple[T, ...], cards: Iterable[T]) -> tuple[T, ...]:
    """The hand without these cards. Raises `NotInHand` if it lacks any of them."""
    left = list(hand)
    for card in cards:
        try:
            left.remove(card)
        except ValueError:
            raise NotInHand from None
    return tuple(left)
