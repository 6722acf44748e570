"""The Kinotake moves that are worth trying against the one played."""

from dataclasses import replace

from bot.computer.kinotake import normal
from bot.computer.search import ranked
from bot.rules.kinotake.actions import Action, Declare, Give, PayBurst, PlaySet, PlaySuginoko
from bot.rules.kinotake.cards import Side, in_order
from bot.rules.kinotake.legal import payments
from bot.rules.kinotake.state import Phase
from bot.rules.kinotake.view import View

WIDTH = 6


def candidates(view: View) -> list[Action]:
    if view.phase is Phase.FACTIONS:
        return [Declare(side) for side in Side]
    if view.phase is Phase.HOLY_WAR:
        rated = normal.rated_turns(view, lambda banner: normal.values(banner, view.bonus))
        return [*ranked(rated)[:WIDTH]]
    usual = normal.choose(view)
    return [*payments(usual.cards)] if isinstance(usual, PayBurst) else [usual]


def standard_form(action: Action) -> Action:
    if isinstance(action, PlaySet | PayBurst | Give):
        return replace(action, cards=in_order(action.cards))
    if isinstance(action, PlaySuginoko):
        return replace(action, companions=in_order(action.companions))
    return action
