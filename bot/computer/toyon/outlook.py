"""Hard's first opinion of a Toyon turn: what the hand adds to its chance of winning the match.

Unlike normal, it counts the cards that it has not seen, and weighs every card that a draw could
bring. The weights are a least-squares fit to the results of rounds against three normal players.
"""

from collections.abc import Sequence
from math import sqrt

from bot.computer.toyon import normal
from bot.computer.toyon.prospects import Goal, bits_of, goals, less_one, mask, plus_one, rank_of
from bot.rules.toyon.actions import Action, Keep, Play
from bot.rules.toyon.cards import DRAW_TWO, JOKER, REVERSE, SKIP, WILD
from bot.rules.toyon.view import View

COMPLETE = 0.26
SPARE_CARD = 0.026
"""For each of up to two cards that a complete hand can play and stay complete."""
COMPLETE_OUT = -0.006
"""For each unseen card of a complete hand's own ranks."""
COMPLETE_PROMISE = 0.04
OUT = 0.0054
"""For each unseen card that would complete the hand, by a draw or a Direct."""
ONE_TO_SHED = 0.107
OUT_AFTER_AN_8 = 0.003
TWO_TO_SHED = 0.015
PROMISE = 0.091
CARD_HELD = 0.004
WILD_HELD = 0.0035
PLAYING = {SKIP: 0.003, DRAW_TWO: 0.011, WILD: 0.003, REVERSE: 0.003}
STUCK = 0.6
"""The chance that a given card cannot be played next turn."""
FAR = 5
"""A spelling more than this many cards away is ignored."""


def rated_turns(view: View) -> list[tuple[float, Action]]:
    held, wanted = mask(view.hand), goals(view.birthdays, view.options)
    turns = normal.rated_turns(view.hand, wanted, view)
    seen = {*view.hand, *view.pile, *(card for hand in view.open_hands for card in hand or ())}
    unseen = mask(card for card in view.options.deck if card not in seen)
    near = [
        (needed, surplus)
        for needed, surplus in wanted
        if (needed & ~held).bit_count() + (surplus & held).bit_count() <= FAR
    ]
    rated = []
    for _, action in turns:
        if isinstance(action, Play):
            rank = action.card.rank
            rating = outlook(less_one(held, rank), near, unseen) + PLAYING.get(rank, 0)
        elif isinstance(action, Keep):
            rating = outlook(held, near, unseen)
        else:
            rating = _after_drawing(held, near, unseen, view.penalty or 1)
        rated.append((rating, action))
    return rated


def outlook(hand: int, wanted: Sequence[Goal], unseen: int) -> float:
    is_complete = two_to_shed = False
    promise = 0.0
    spare = outs = outs_after_an_8 = to_shed = 0
    for needed, surplus in wanted:
        lacking, extra = needed & ~hand, surplus & hand
        gap = lacking.bit_count(), extra.bit_count()
        promise += 0.2 ** gap[0] * 0.4 ** gap[1]
        if gap == (0, 0):
            is_complete, spare = True, max(spare, (hand & ~needed).bit_count())
            outs |= ~surplus & ~bits_of(JOKER)
        elif gap == (1, 0):
            outs |= bits_of(rank_of(lacking))
        elif gap == (0, 1):
            to_shed |= extra
        elif gap == (1, 1) and rank_of(extra) == WILD:
            outs_after_an_8 |= bits_of(rank_of(lacking))
        two_to_shed |= gap == (0, 2)
    wilds = hand & (bits_of(WILD) | bits_of(JOKER))
    worth = CARD_HELD * hand.bit_count() + WILD_HELD * wilds.bit_count()
    live_outs = (outs & unseen).bit_count()
    if is_complete:
        worth += COMPLETE + SPARE_CARD * min(spare, 2)
        return worth + COMPLETE_OUT * live_outs + COMPLETE_PROMISE * promise
    can_shed = 1 if to_shed & wilds else 1 - STUCK ** to_shed.bit_count()
    worth += OUT * live_outs + OUT_AFTER_AN_8 * (outs_after_an_8 & unseen).bit_count()
    return worth + ONE_TO_SHED * can_shed + TWO_TO_SHED * two_to_shed + PROMISE * sqrt(promise)


def _after_drawing(held: int, wanted: Sequence[Goal], unseen: int, cards: int) -> float:
    """The mean over the next card. A penalty's further cards are taken to do as much harm."""
    now = outlook(held, wanted, unseen)
    if not unseen:
        return now
    total = 0.0
    for rank in range(14):
        if copies := (unseen & bits_of(rank)).bit_count():
            total += copies * outlook(plus_one(held, rank), wanted, unseen)
    mean = total / unseen.bit_count()
    return mean - max(now - mean, 0) if cards > 1 else mean
