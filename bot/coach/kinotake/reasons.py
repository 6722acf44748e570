"""The ways in which one Kinotake move can be worse than another."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import pairwise

from bot.rules.kinotake.scoring import hand_worth
from bot.rules.kinotake.state import Ending, Phase, State


class Why(StrEnum):
    """The values are stored with reviews."""

    WINS_NOW = "wins_now"
    ENDS_NOW = "ends_now"
    BURSTS_NOW = "bursts_now"
    GIFTS = "gifts"
    WRONG_FACTION = "wrong_faction"
    WORTH_KEPT = "worth_kept"
    BURSTS_NEXT = "bursts_next"
    BURSTS_LATER = "bursts_later"
    RIVAL_BURSTS = "rival_bursts"
    RUNS_OUT = "runs_out"
    WINS_LATER = "wins_later"
    RIVAL_WINS = "rival_wins"


# What the move does at once is plainest, so those weigh more than they cost.
WEIGHTS: dict[str, float] = {
    Why.WINS_NOW: -1000,
    Why.ENDS_NOW: 200,
    Why.BURSTS_NOW: 100,
    Why.GIFTS: -1,
    Why.WRONG_FACTION: 0.5,
    Why.WORTH_KEPT: -0.8,
    Why.BURSTS_NEXT: 40,
    Why.BURSTS_LATER: 25,
    Why.RIVAL_BURSTS: -20,
    Why.RUNS_OUT: 40,
    Why.WINS_LATER: -120,
    Why.RIVAL_WINS: 60,
}


def measure(states: Sequence[State], seat: int) -> dict[str, float]:
    before, after, last = states[0], states[1], states[-1]
    if before.phase is Phase.GIFTS:
        return {Why.GIFTS: last.totals[seat] - before.totals[seat]}
    # Each later turn of the holy war: whose it was, and whether it burst.
    turns = [
        (now.turn, then.bursts != now.bursts)
        for now, then in pairwise(states[1:])
        if now.phase is Phase.HOLY_WAR
    ]
    own = next((index for index, (mover, _) in enumerate(turns) if mover == seat), len(turns))
    has_winner, is_ender = last.ending is Ending.WINNER, last.turn == seat
    wins_now = has_winner and not turns
    return {
        Why.WINS_NOW: wins_now,
        Why.ENDS_NOW: not (turns or wins_now),
        Why.BURSTS_NOW: after.bursts != before.bursts,
        Why.BURSTS_NEXT: any(burst for _, burst in turns[own : own + 1]),
        Why.BURSTS_LATER: last.bursts[seat] > after.bursts[seat],
        Why.RIVAL_BURSTS: any(burst for _, burst in turns[:own]),
        Why.RUNS_OUT: is_ender and not has_winner,
        Why.WINS_LATER: is_ender and has_winner,
        Why.RIVAL_WINS: has_winner and not is_ender,
        **_hand_left(states[2] if after.phase is Phase.BURST else after, seat),
    }


def _hand_left(state: State, seat: int) -> dict[str, float]:
    hand, banner = state.hands[seat], state.banners[seat]
    assert banner, "the seat has moved, so it has declared"
    worth = hand_worth(hand, banner, state.bonus)
    flipped = hand_worth(hand, banner.opposite, state.bonus)
    return {Why.WORTH_KEPT: worth, Why.WRONG_FACTION: max(0, flipped - worth)}
