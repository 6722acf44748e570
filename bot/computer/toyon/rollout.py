"""Playing a guessed Toyon round out, with everyone moving as normal would."""

from math import sqrt
from operator import itemgetter

from bot.computer.search import Rollout, winning_chance
from bot.computer.toyon.normal import rated_turns
from bot.computer.toyon.prospects import goals
from bot.rules.toyon.actions import Action, Claim, Pass
from bot.rules.toyon.game import TOYON
from bot.rules.toyon.scoring import agari_total
from bot.rules.toyon.state import Phase, State

SWING = 1.2
"""How far totals may yet move, for each square root of the target."""


def roll_out(world: State, action: Action) -> Rollout:
    """The searching seat lets its later last calls go by, unless the Agari wins the match."""
    seat, match = world.asking[0] if world.asking else world.turn, world.match
    wanted = [goals(birthdays, world.options) for birthdays in match.birthdays]
    holds_on = match.given[seat] + agari_total(world.options, world.seats) < world.options.target
    state, moves = TOYON.apply(world, seat, action).state, 1
    while state.phase is not Phase.SCORED:
        if state.asking:
            asked = state.asking[0]
            waits = asked == seat and holds_on and state.phase is Phase.LAST_CALL
            action = Pass() if waits else Claim()
        else:
            asked = state.turn
            rated = rated_turns(state.hands[asked], wanted[asked], state)
            _, action = max(rated, key=itemgetter(0))
        state, _ = TOYON.apply(state, asked, action)
        moves += 1
    swing = 0.01 if TOYON.is_over(state) else SWING * sqrt(world.options.target)
    return Rollout(winning_chance(state.match.given, seat, swing), moves)
