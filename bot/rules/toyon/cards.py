"""The 52 cards and 2 jokers, and what an 8 can call."""

from enum import StrEnum
from typing import NamedTuple

RANKS = range(1, 14)
"""Every rank but the joker's."""
JOKER = 0
SKIP = 1
DRAW_TWO = 2
WILD = 8
REVERSE = 9
OPEN = 13


class Suit(StrEnum):
    CLUBS = "clubs"
    DIAMONDS = "diamonds"
    HEARTS = "hearts"
    SPADES = "spades"


class Call(StrEnum):
    SPADES = "spades"
    HEARTS = "hearts"
    DIAMONDS = "diamonds"
    CLUBS = "clubs"
    BLACK = "black"
    RED = "red"


SUITS_CALLED = {
    **{Call(suit.value): (suit,) for suit in Suit},
    Call.BLACK: (Suit.SPADES, Suit.CLUBS),
    Call.RED: (Suit.HEARTS, Suit.DIAMONDS),
}


class Card(NamedTuple):
    """A joker's suit has no effect on play. It only tells the red joker from the black."""

    rank: int
    suit: Suit


DECK = (
    Card(JOKER, Suit.HEARTS),
    Card(JOKER, Suit.SPADES),
    *(Card(rank, suit) for rank in RANKS for suit in Suit),
)
