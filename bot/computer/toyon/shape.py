"""Features for how near a Toyon hand is to its owner's birthdays, ignoring suits.

Hands and sets of ranks are the bit masks that prospects.py describes.
"""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from bot.computer.toyon.prospects import Goal, bits_of, plus_one, rank_of, whole_ranks
from bot.rules.toyon.cards import DRAW_TWO, JOKER, OPEN, SKIP, WILD

RANKS = range(14)
MOST_MISSING, MOST_SURPLUS = 2, 6
"""A spelling is ignored if the hand lacks more cards than this, or must shed more."""


class HandShape(NamedTuple):
    features: list[float]
    is_complete: bool
    directs: int
    """The ranks on which the hand could claim a Direct."""
    finishers: int
    """The ranks of which one card can be played to leave the hand complete."""
    useless: int
    """The ranks in the hand that its nearest spellings do not use."""


def shape(hand: int, wanted: Sequence[Goal], unseen: int) -> HandShape:
    near = [[0] * 4 for _ in range(MOST_MISSING + 1)]
    # For spellings that lack one card: the missing ranks, indexed by how many cards must be shed.
    outs = [0] * 3
    # For spellings that lack one card and must shed one: the missing ranks, by the rank to shed.
    outs_without = [0] * len(RANKS)
    # The most jokers and repeats that a spelling leaves spare, by cards missing and cards to shed.
    spare = [[0, 0], [0, 0]]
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
    return HandShape(features, is_complete, directs, finishers, useless)


def after_drawing(hand: int, wanted: Sequence[Goal], unseen: int) -> list[float]:
    """The hand's expected features after drawing one of the unseen cards."""
    weighted = []
    for rank in RANKS:
        if share := (unseen & bits_of(rank)).bit_count() / unseen.bit_count():
            drawn = shape(plus_one(hand, rank), wanted, unseen & ~bits_of(rank))
            weighted.append([share * feature for feature in drawn.features])
    return [sum(column) for column in zip(*weighted, strict=True)]
