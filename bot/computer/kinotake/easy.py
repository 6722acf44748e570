"""Easy Kinotake: any legal move, at random."""

from random import Random

from bot.rules.kinotake.actions import Action, Declare, StopGiving
from bot.rules.kinotake.cards import Side
from bot.rules.kinotake.legal import payments, turn_actions
from bot.rules.kinotake.state import Phase
from bot.rules.kinotake.view import View


def choose(view: View, chance: Random) -> Action:
    match view.phase:
        case Phase.FACTIONS:
            return Declare(chance.choice(list(Side)))
        case Phase.BURST:
            return chance.choice(payments(tuple(chance.sample(view.hand, view.owed))))
        case Phase.GIFTS:
            return StopGiving()
    actions = turn_actions(view.hand, view.pile_side, view.turn, view.options)
    # Choose the card before the move. Otherwise the Suginoko 10, which has a move for every pair of
    # companions, would nearly always be played.
    card = chance.choice(sorted({action.cards[0] for action in actions}, key=view.hand.index))
    return chance.choice([action for action in actions if action.cards[0] == card])
