"""How a Toyon hand stands to its owner's birthdays, whatever its suits. Hands are bit masks."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from bot.computer.toyon.prospects import Goal, bits_of, plus_one, rank_of, whole_ranks
from bot.rules.toyon.cards import DRAW_TWO, JOKER, OPEN, SKIP, WILD

RANKS = range(14)
MOST_MISSING, MOST_SURPLUS = 2, 6
"""A spelling that is further away than either is ignored."""


class Shape(NamedTuple):
    features: list[float]
    is_complete: bool
    directs: int
    """The ranks that it can Direct."""
    finishers: int
    """The ranks of which playing one leaves it complete."""
    useless: int
    """The ranks that its nearest spellings have no use for."""


def shape(hand: int, wanted: Sequence[Goal], unseen: int) -> Shape:
    near = [[0] * 4 for _ in range(MOST_MISSING + 1)]
    outs = [0] * 3  # the missing rank of spellings that lack one card, by their surplus
    outs_without = [0] * len(RANKS)  # the same for one surplus card, by that card's rank
    spare = [[0, 0], [0, 0]]  # jokers and repeats, for spellings at most a card off each way
    directs = finishers = useless = 0
    nearest, promise, best = 9, 0.0, 0.0
    for needed, surplus in wanted:
        lacking, extra = needed & ~hand, surplus & hand
        gap = missing, too_many = lacking.bit_count(), extra.bit_count()
        if missing > MOST_MISSING or too_many > MOST_SURPLUS:
            continue
        hope = 0.2**missing * 0.4**too_many
        promise, nearest = promise + hope, min(nearest, 2 * missing + too_many)
        if too_many < 4:
            near[missing][too_many] += 1
        if missing == 1 and too_many < 3:
            outs[too_many] |= whole_ranks(lacking)
        if missing < 2 and too_many < 2:
            cards = (hand & ~needed & ~surplus).bit_count()
            spare[missing][too_many] = max(spare[missing][too_many], cards)
        if gap == (1, 1):
            outs_without[rank_of(extra)] |= whole_ranks(lacking)
        elif gap == (0, 1):
            finishers |= whole_ranks(extra)
        elif gap == (0, 0):
            directs |= whole_ranks(needed)
            finishers |= whole_ranks(hand & ~needed)
        if hope >= best:
            best, useless = hope, whole_ranks(extra) | (useless if hope == best else 0)
    is_complete, directs = near[0][0] > 0, directs | outs[0]

    def live(ranks: int) -> int:
        return (ranks & unseen).bit_count()

    features = [sqrt(spellings) for row in near for spellings in row]
    features += [min(cards, 3) for row in spare for cards in row]
    features += is_complete, sqrt(promise), nearest / 4
    features += live(directs) / 6 * is_complete, live(directs) / 6 * (not is_complete)
    features += live(outs[1]) / 8, live(outs[2]) / 12
    for ranks in (SKIP, DRAW_TWO), (WILD, JOKER), (OPEN,):
        features.append(live(directs & sum(map(bits_of, ranks))) / 4)
    features += max(map(live, outs_without)) / 6, live(outs_without[WILD]) / 6
    features += hand.bit_count() / 4, hand.bit_count() == 1
    features += [(hand & bits_of(rank)).bit_count() for rank in (JOKER, WILD, DRAW_TWO)]
    return Shape(features, is_complete, directs, finishers, useless)


def after_drawing(hand: int, wanted: Sequence[Goal], unseen: int) -> list[float]:
    """The mean features of the shapes that one of the unseen cards would make."""
    weighted = []
    for rank in RANKS:
        if share := (unseen & bits_of(rank)).bit_count() / unseen.bit_count():
            drawn = shape(plus_one(hand, rank), wanted, unseen & ~bits_of(rank))
            weighted.append([share * feature for feature in drawn.features])
    return [sum(column) for column in zip(*weighted, strict=True)]
