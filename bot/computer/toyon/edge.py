"""How much a birthday list helps its holder, from a network that training/edge.cpp taught.

training/edge_features.hpp gives the same numbers in the same order, so a change to the features
needs the same change there, and new weights.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, reduce
from math import comb, sqrt
from operator import and_, or_
from pathlib import Path

from bot.computer.network import load, one_of
from bot.rules.contract import Birthday
from bot.rules.toyon.cards import JOKER, RANKS
from bot.rules.toyon.spelling import spellings
from bot.rules.toyon.state import Options

WEIGHTS = Path(__file__).with_name("edge_weights.json")

WEAKEST = -1.5
"""No list is allowed more for being weak, or a hopeless one would make losing free."""
STEP = 0.05
"""Edges are rounded to this, so that a stored one tells nothing of any date."""


Hand = tuple[int, ...]
"""The ranks of a spelling, in rising order."""


def edge(birthdays: Iterable[Birthday], seats: int, options: Options) -> float:
    """What a list adds to its holder's strength, in log-odds. An ordinary list adds about 0."""
    return round(round(max(estimate(birthdays, seats, options), WEAKEST) / STEP) * STEP, 2)


def estimate(birthdays: Iterable[Birthday], seats: int, options: Options) -> float:
    """The edge before it is limited and rounded."""
    hands = {
        tuple(sorted(spelling.ranks))
        for birthday in birthdays
        for spelling in spellings(birthday.month, birthday.day, options.jokers > 0)
    }
    by_size = [[hand for hand in hands if len(hand) == size] for size in (2, 3, 4)]
    features = [
        *_ranks_used(*by_size),
        *_kinds_of_hand(*by_size),
        *_cover(*by_size[:2]),
        *_terms(seats, options),
    ]
    # Edges are larger in a longer match and at a smaller table. The network learns only the rest.
    return load(WEIGHTS).rate(features) * sqrt(options.target / 15) * 4 / seats


def _ranks_used(twos: Sequence[Hand], threes: Sequence[Hand], fours: Sequence[Hand]) -> list[float]:
    in_twos, in_threes, in_fours = (
        Counter(rank for hand in hands for rank in set(hand)) for hands in (twos, threes, fours)
    )
    ranks = (JOKER, *RANKS)
    features: list[float] = []
    for rank in ranks:
        features += in_twos[rank] / 3, in_twos[rank] > 0, (rank, rank) in twos
        features += sqrt(in_threes[rank]) / 2, sqrt(in_fours[rank]) / 3
    for rank in (1, 2, 3):
        repeated = sum(hand.count(rank) > 1 for hand in (*threes, *fours))
        features += repeated / 4, in_threes[rank] / 8 - 0.5
    by_uses = Counter(min(in_twos[rank], 6) for rank in ranks)
    features += (by_uses[uses] / 4 for uses in range(7))
    return [*features, len(in_twos | in_threes) / 4 - 2.5]


def _kinds_of_hand(
    twos: Sequence[Hand], threes: Sequence[Hand], fours: Sequence[Hand]
) -> list[float]:
    def holds_a_two(hand: Hand) -> bool:
        return any(low in hand and hand.count(high) > (low == high) for low, high in twos)

    features = [sum(map(holds_a_two, threes)) / 4, sum(map(holds_a_two, fours)) / 6]
    plain = sum(low != high for low, high in twos)
    features += plain / 3 - 2, sqrt(plain) - 2, (len(twos) - plain) / 2
    for hands in (threes, fours):
        by_repeats = Counter(min(len(hand) - len(set(hand)), 2) for hand in hands)
        features += (by_repeats[repeats] / 6 for repeats in range(3))
    return features


def _cover(twos: Sequence[Hand], threes: Sequence[Hand]) -> list[float]:
    """How often 3, 4 or 5 different ranks hold a spelling, which shows how spellings overlap."""
    plain_twos = _sets_holding_any(hand for hand in twos if len(set(hand)) == 2)
    plain_threes = _sets_holding_any(
        hand for hand in threes if len(set(hand)) == 3 and JOKER not in hand
    )
    return [
        16 * (family & _sets_of_size(size)).bit_count() / comb(len(RANKS), size) / size - 1.5
        for family in (plain_twos, _sets_holding_any(twos), plain_twos | plain_threes)
        for size in (3, 4, 5)
    ]


def _terms(seats: int, options: Options) -> list[float]:
    return [
        *one_of(seats, 2, 6),
        *one_of(options.target // 5, 1, 3),
        seats / 2 - 2,
        options.hand - 5,
        not options.jokers,
        not options.stack_twos,
        options.play_drawn,
        options.open_all,
        options.agari_each * (seats - 2) / 2,
    ]


# A family of sets of ranks is an integer with a bit for each of the 8,192 sets. A set's bit is at
# the position whose binary digits say which ranks the set holds.


def _sets_holding_any(hands: Iterable[Hand]) -> int:
    return reduce(or_, (reduce(and_, map(_sets_holding, hand)) for hand in hands), 0)


@cache
def _sets_holding(wanted: int) -> int:
    family = 1
    for rank in RANKS:
        family = family << (1 << rank - 1) | (0 if rank == wanted else family)
    return family


@cache
def _sets_of_size(size: int, highest_rank: int = RANKS[-1]) -> int:
    if not highest_rank:
        return int(size == 0)
    with_it = _sets_of_size(size - 1, highest_rank - 1) << (1 << highest_rank - 1)
    return with_it | _sets_of_size(size, highest_rank - 1)
