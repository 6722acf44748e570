"""A hand's promise: a score for how near it is to spelling any birthday on a list.

Rollouts need this for every move, so a hand is a bit mask. Each rank has four bits, and one of them
is set for each card of that rank. Comparing a hand with a spelling then takes two bit counts.
"""

from collections.abc import Iterable
from functools import cache

from bot.rules.contract import Birthday
from bot.rules.toyon.cards import DECK, JOKER, Card
from bot.rules.toyon.spelling import spellings
from bot.rules.toyon.state import Options

MISSING = 0.17
"""A spelling's promise is multiplied by this for each card that the hand lacks."""
SURPLUS = 0.35
"""A spelling's promise is multiplied by this for each card that the hand must shed."""

Goal = tuple[int, int]
"""One spelling as two masks: the cards that it needs, and the cards that would spoil it."""

_FIRST_OF_EACH_RANK = sum({1 << 4 * card.rank for card in DECK})
_PROMISE = [
    [MISSING**missing * SURPLUS**surplus for surplus in range(len(DECK))] for missing in range(5)
]


def mask(cards: Iterable[Card]) -> int:
    return _mask([card.rank for card in cards])


def bits_of(rank: int) -> int:
    return 0b1111 << 4 * rank


def rank_of(bit: int) -> int:
    return (bit.bit_length() - 1) // 4


def whole_ranks(bits: int) -> int:
    """The mask with all four bits set for every rank that has any bit set."""
    return ((bits | bits >> 1 | bits >> 2 | bits >> 3) & _FIRST_OF_EACH_RANK) * 0b1111


def plus_one(hand: int, rank: int) -> int:
    return hand | hand + (1 << 4 * rank)


def less_one(hand: int, rank: int) -> int:
    return hand ^ (1 << (hand & bits_of(rank)).bit_length() - 1)


def goals(birthdays: Iterable[Birthday], options: Options) -> list[Goal]:
    jokers = options.jokers > 0
    return [goal for one in birthdays for goal in _goals(one.month, one.day, jokers)]


def promise(hand: int, wanted: Iterable[Goal]) -> float:
    lacks, total = ~hand, 0.0
    for needed, surplus in wanted:
        total += _PROMISE[(needed & lacks).bit_count()][(surplus & hand).bit_count()]
    return total


def _mask(ranks: Iterable[int]) -> int:
    bits = 0
    for rank in ranks:
        bits = plus_one(bits, rank)
    return bits


@cache
def _goals(month: int, day: int, jokers: bool) -> list[Goal]:
    ways = spellings(month, day, jokers)
    return [(_mask(way.ranks), ~_mask([*{JOKER, *way.ranks}] * 4)) for way in ways]
