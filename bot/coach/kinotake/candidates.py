"""The Kinotake moves that may be advised."""

from dataclasses import replace

from bot.computer.kinotake import hard, normal
from bot.rules.kinotake.actions import Action, Give, PayBurst, PlaySet, PlaySuginoko
from bot.rules.kinotake.cards import in_order
from bot.rules.kinotake.state import Phase
from bot.rules.kinotake.view import View


def rated_moves(view: View) -> list[tuple[float, Action]]:
    return [(0, normal.choose(view))] if view.phase is Phase.GIFTS else hard.rated_moves(view)


def standard_form(action: Action) -> Action:
    if isinstance(action, PlaySet | PayBurst | Give):
        return replace(action, cards=in_order(action.cards))
    if isinstance(action, PlaySuginoko):
        return replace(action, companions=in_order(action.companions))
    return action


def gist(action: Action) -> object:
    return action.card if isinstance(action, PlaySuginoko) else getattr(action, "cards", action)
