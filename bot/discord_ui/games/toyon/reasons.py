"""Why Suggest chose a Toyon move."""

from bot.discord_ui.games.render_context import RenderContext
from bot.rules.seats import without
from bot.rules.toyon.actions import Action, Draw, Keep, Play
from bot.rules.toyon.legal import playable
from bot.rules.toyon.spelling import gap
from bot.rules.toyon.view import View


def reason(view: View, action: Action, context: RenderContext) -> str:
    _ = context.language
    match action:
        case Draw() | Keep() if not playable(view.hand, view):
            return _("It is your only move.")
        case Draw() | Keep():
            return _("Any card that you could play is worth more in your hand.")
        case Play(card):
            ranks, jokers = (
                [one.rank for one in without(view.hand, [card])],
                view.options.jokers > 0,
            )
            left, month, day = min(
                (gap(ranks, one.month, one.day, jokers).size, one.month, one.day)
                for one in view.birthdays
            )
            date = f"{month}/{day}"
            if not left:
                return _("It leaves your hand spelling {date}.", date=date)
            return _.plural(
                "It is the card that you can best spare, and leaves you {n} card from {date}.",
                "It is the card that you can best spare, and leaves you {n} cards from {date}.",
                left,
                date=date,
            )
    return _("It scores now, and the chance may not come again.")
