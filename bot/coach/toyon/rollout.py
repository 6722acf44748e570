"""Playing a guessed Toyon round out, with everyone playing as normal would."""

from collections.abc import Sequence
from math import sqrt
from operator import itemgetter

from bot.computer.search import winning_chance
from bot.computer.toyon import normal
from bot.computer.toyon.prospects import goals
from bot.rules.toyon.actions import Action, Claim, Pass
from bot.rules.toyon.claims import MOVE_LIMIT
from bot.rules.toyon.game import TOYON
from bot.rules.toyon.scoring import DECLARED_VALUE, agari_total
from bot.rules.toyon.state import Phase, State, WinKind

MATCH_WON = 3
"""What winning the match is worth, in points. Without it, no match point would be worth taking."""
SWING = 1.2
"""How far totals may yet move, for each square root of the points that the leader lacks."""


def play_out(world: State, seat: int, action: Action) -> list[State]:
    wanted = [goals(birthdays, world.options) for birthdays in world.match.birthdays]
    holds_on = isinstance(action, Pass) and not world.asking
    states = [world, world if holds_on else TOYON.apply(world, seat, action).state]
    while (now := states[-1]).phase is not Phase.SCORED:
        mover = now.asking[0] if now.asking else now.turn
        if now.asking:
            action = Pass() if mover == seat and _gives_up_agari(now, seat) else Claim()
        else:
            rated = normal.rated_turns(now.hands[mover], wanted[mover], now)
            action = max(rated, key=itemgetter(0))[1]
        states.append(TOYON.apply(now, mover, action).state)
    return states


def _gives_up_agari(state: State, seat: int) -> bool:
    """The seat under review plays on for a Direct or a Kaeshi, where those are worth more."""
    worth = agari_total(state.options, state.seats)
    is_enough = state.match.given[seat] + worth >= state.options.target
    may_wait = state.phase is Phase.LAST_CALL and state.moves < MOVE_LIMIT
    return may_wait and not is_enough and worth < DECLARED_VALUE[WinKind.DIRECT]


def points(states: Sequence[State], seat: int) -> float:
    """The seat's lead over the average opponent, so that feeding one is a loss, and its chances."""
    last = states[-1]
    target, totals = last.options.target, last.match.given
    counted = [min(total, target) for total in totals]
    lead = counted[seat] - (sum(counted) - counted[seat]) / (last.seats - 1)
    swing = 0.01 if TOYON.is_over(last) else SWING * sqrt(target - max(totals) + 0.5)
    return lead + MATCH_WON * winning_chance(totals, seat, swing)
