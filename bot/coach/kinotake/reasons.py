"""The ways in which one Kinotake move can be worse than another."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import pairwise

from bot.rules.kinotake.burst import flip_banner
from bot.rules.kinotake.scoring import hand_worth
from bot.rules.kinotake.state import Ending, Phase, State


class Why(StrEnum):
    """The values are stored with reviews."""

    WINS_NOW = "wins_now"
    WINS_POORLY = "wins_poorly"
    ENDS_NOW = "ends_now"
    BURSTS_NOW = "bursts_now"
    GIFTS = "gifts"
    WRONG_FACTION = "wrong_faction"
    WORTH_KEPT = "worth_kept"
    BURSTS_NEXT = "bursts_next"
    BURSTS_LATER = "bursts_later"
    BURSTS_AGAIN = "bursts_again"
    RIVAL_BURSTS = "rival_bursts"
    RIVAL_FLIPS_WELL = "rival_flips_well"
    ENDS_WELL = "ends_well"
    RUNS_OUT = "runs_out"
    WINS_LATER = "wins_later"
    RIVAL_WINS = "rival_wins"


# A move's immediate effects are the easiest to understand, so they are given extra weight.
WEIGHTS: dict[str, float] = {
    Why.WINS_NOW: -1000,
    Why.WINS_POORLY: 200,
    Why.ENDS_NOW: 200,
    Why.BURSTS_NOW: 100,
    Why.GIFTS: -1,
    Why.WRONG_FACTION: 0.5,
    Why.WORTH_KEPT: -0.8,
    Why.BURSTS_NEXT: 40,
    Why.BURSTS_LATER: 25,
    Why.BURSTS_AGAIN: 25,
    Why.RIVAL_BURSTS: -25,
    Why.RIVAL_FLIPS_WELL: 40,
    Why.ENDS_WELL: -35,
    Why.RUNS_OUT: 40,
    Why.WINS_LATER: -120,
    Why.RIVAL_WINS: 60,
}


def measure(states: Sequence[State], seat: int) -> dict[str, float]:
    before, after, last = states[0], states[1], states[-1]
    scored = last.totals[seat] - before.totals[seat]
    if before.phase is Phase.GIFTS:
        return {Why.GIFTS: scored}
    turns = [(now, then) for now, then in pairwise(states[1:]) if now.phase is Phase.HOLY_WAR]
    own = next((index for index, (now, _) in enumerate(turns) if now.turn == seat), len(turns))
    # What each opponent who bursts before the seat's next turn gains by being flipped.
    flips = [_flip_gain(now, now.turn) for now, then in turns[:own] if then.bursts != now.bursts]
    has_winner, is_ender = last.ending is Ending.WINNER, last.turn == seat
    has_run_out = is_ender and not has_winner
    # A burst now also counts as a burst next turn and later in the round. Otherwise a move could be
    # praised for avoiding a later burst by bursting now.
    bursts_now = after.bursts != before.bursts
    bursts_next = any(then.bursts != now.bursts for now, then in turns[own : own + 1])
    left = states[2] if after.phase is Phase.BURST else after
    return {
        Why.WINS_NOW: has_winner and not turns,
        Why.WINS_POORLY: has_winner and not turns,
        Why.ENDS_NOW: has_run_out and not turns,
        Why.BURSTS_NOW: bursts_now,
        Why.WRONG_FACTION: max(0, _flip_gain(left, seat)),
        Why.WORTH_KEPT: _worth(left, seat),
        Why.BURSTS_NEXT: bursts_now or bursts_next,
        Why.BURSTS_LATER: last.bursts[seat] > before.bursts[seat],
        Why.BURSTS_AGAIN: bursts_now and last.bursts[seat] > after.bursts[seat],
        Why.RIVAL_BURSTS: any(gain <= 0 for gain in flips),
        Why.RIVAL_FLIPS_WELL: any(gain > 0 for gain in flips),
        Why.ENDS_WELL: has_run_out and scored > 0,
        Why.RUNS_OUT: has_run_out and scored <= 0,
        Why.WINS_LATER: is_ender and has_winner,
        Why.RIVAL_WINS: has_winner and not is_ender,
    }


def _worth(state: State, seat: int) -> int:
    banner = state.banners[seat]
    assert banner, "the seat has moved, so it has declared"
    return hand_worth(state.hands[seat], banner, state.bonus)


def _flip_gain(state: State, seat: int) -> int:
    return _worth(flip_banner(state, seat)[0], seat) - _worth(state, seat)
