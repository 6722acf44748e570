"""What everyone sees of a Toyon round."""

from bot.discord_ui.games.render_context import RenderContext
from bot.discord_ui.games.toyon.cards import call_text, faces, suit_mark
from bot.discord_ui.kit.text import lines, pts
from bot.locales import Language
from bot.rules.toyon.cards import JOKER
from bot.rules.toyon.view import View


def headline(view: View, _: Language) -> str:
    return _("Round {round} · first to {target}", round=view.round, target=view.target)


def position(view: View, context: RenderContext) -> str:
    _, top = context.language, view.top
    if view.penalty and not view.options.stack_twos:
        follows = _("draw {n}", n=view.penalty)
    elif view.penalty:
        follows = _("a 2, or draw {n}", n=view.penalty)
    elif view.call:
        follows = call_text(view.call, _)
    elif top.rank == JOKER:
        follows = _("any card")
    else:
        follows = _("{suit} or {rank}", suit=suit_mark(top.suit), rank=top.rank)
    card = faces((top,), context)
    # While a claim is being asked, a 2's penalty has not landed, so this would be wrong.
    if view.turn is None:
        return _("Top card {card}", card=card)
    return _("Top card {card} · next: **{follows}**", card=card, follows=follows)


def seat(view: View, index: int, context: RenderContext) -> str:
    _, shown = context.language, view.open_hands[index]
    held = _.plural("{n} card", "{n} cards", view.held[index])
    points = pts(view.given[index], _)
    if shown and index == view.seat:
        return f"{held} · {points} 👀"  # the reader's own cards are on the buttons
    return lines(f"{held} · {points}", f"　👀 {faces(shown, context)}" if shown else None)


def waiting(view: View, index: int, context: RenderContext) -> str:
    _ = context.language
    return _("{name}'s turn", name=context.names[index])
