"""The 69 cards, and the pile that they make."""

from collections.abc import Iterable, Sequence
from enum import Enum, StrEnum, auto
from typing import NamedTuple


class Side(StrEnum):
    KINOKO = "kinoko"
    TAKENOKO = "takenoko"

    @property
    def opposite(self) -> "Side":
        return _OPPOSITES[self]


_OPPOSITES = {Side.KINOKO: Side.TAKENOKO, Side.TAKENOKO: Side.KINOKO}
_BOTH_SIDES = tuple(Side)


class Flavour(StrEnum):
    CHOCOLATE = "chocolate"
    MATCHA = "matcha"
    STRAWBERRY = "strawberry"
    VANILLA = "vanilla"


class Power(Enum):
    REVERSE = auto()
    FLIP_A_BANNER = auto()
    TAKE_TWO_ALONG = auto()
    SUBTRACT = auto()
    WIN_AT_THE_LIMIT = auto()


# The real powers are printed only on the cards, so these are this project's own.
# With the printed cards at hand, this is the table to correct.
SUGINOKO_POWERS = {
    0: Power.REVERSE,
    9: Power.FLIP_A_BANNER,
    10: Power.TAKE_TWO_ALONG,
    11: Power.SUBTRACT,
    12: Power.WIN_AT_THE_LIMIT,
}


class Card(NamedTuple):
    """A Suginoko has no side and no flavour."""

    number: int
    side: Side | None = None
    flavour: Flavour | None = None

    @property
    def power(self) -> Power | None:
        return None if self.side else SUGINOKO_POWERS[self.number]


DECK = (
    *(
        Card(number, side, flavour)
        for side in Side
        for number in range(1, 9)
        for flavour in Flavour
    ),
    *(Card(number) for number in SUGINOKO_POWERS),
)
_DECK_ORDER = {card: index for index, card in enumerate(DECK)}


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Sorted as a hand is held: Kinoko, Takenoko, then Suginoko, each by number."""
    return tuple(sorted(cards, key=_DECK_ORDER.__getitem__))


def pile_side(pile: Sequence[Card]) -> Side | None:
    """The side of the topmost card that has one."""
    for card in reversed(pile):
        if card.side:
            return card.side
    return None


def top_choices(cards: Iterable[Card]) -> tuple[Side | None, ...]:
    """The sides that a player may leave on top, or `(None,)` if there is no choice."""
    return _BOTH_SIDES if len({card.side for card in cards if card.side}) > 1 else (None,)


def stacked(cards: tuple[Card, ...], top: Side | None) -> tuple[Card, ...]:
    """Cards put down together, bottom first, with the chosen side last."""
    if len(cards) == 1:
        return cards
    return tuple(sorted(cards, key=lambda card: (card.side is not None, card.side is top)))
