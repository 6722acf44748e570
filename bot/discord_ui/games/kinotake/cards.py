"""Kinotake's cards and factions, in words and emoji."""

from collections.abc import Sequence

from bot.art.kinotake import Starred
from bot.discord_ui.games.render_context import RenderContext
from bot.locales import N_, Language
from bot.rules.kinotake.cards import Card, Flavour, Power, Side
from bot.rules.kinotake.scoring import is_doubled
from bot.rules.kinotake.view import View

SIDE_EMOJI = {Side.KINOKO: "🍄", Side.TAKENOKO: "🎍", None: "🌲"}
BONUS_STAR = "★"

_SIDES = {Side.KINOKO: N_("Kinoko"), Side.TAKENOKO: N_("Takenoko")}
_FLAVOURS = {
    Flavour.CHOCOLATE: N_("chocolate"),
    Flavour.STRAWBERRY: N_("strawberry"),
    Flavour.MATCHA: N_("matcha"),
    Flavour.VANILLA: N_("vanilla"),
}
_POWERS = {
    Power.REVERSE: N_("{card} adds nothing and reverses the order of play."),
    Power.FLIP_A_BANNER: N_("{card} adds {number} and flips an opponent's faction."),
    Power.TAKE_TWO_ALONG: N_("{card} goes down with any two other cards, and all three count."),
    Power.SUBTRACT: N_("{card} takes {number} off the count."),
    Power.WIN_AT_THE_LIMIT: N_(
        "At a count of 64, {card} ends the round and you score −2 × the other two. "
        "Otherwise it adds {number}."
    ),
    None: N_("{card} adds {number}. By a house rule, it has no power."),
}


def _is_starred(card: Card, bonus: Card | None) -> bool:
    return bonus is not None and is_doubled(card, bonus)


def label(card: Card, bonus: Card | None) -> str:
    return f"{SIDE_EMOJI[card.side]}{card.number}" + BONUS_STAR * _is_starred(card, bonus)


def picture(card: Card, bonus: Card | None, context: RenderContext) -> str | None:
    if card.side and _is_starred(card, bonus):
        return context.emojis.get(Starred(card.number, card.side))
    return context.emojis.get(card)


def faces(cards: Sequence[Card], context: RenderContext, bonus: Card | None = None) -> str:
    """Cards as their buttons show them. Without the bonus card, none is starred."""
    return " ".join(picture(card, bonus, context) or label(card, bonus) for card in cards)


def side_name(side: Side, _: Language) -> str:
    return _(_SIDES[side])


def side_text(side: Side, _: Language) -> str:
    return f"{SIDE_EMOJI[side]}{side_name(side, _)}"


def flavour_name(flavour: Flavour, _: Language) -> str:
    return _(_FLAVOURS[flavour])


def power_text(card: Card, view: View, context: RenderContext) -> str:
    _, power = context.language, view.options.power_of(card)
    return _(_POWERS[power], card=faces((card,), context), number=card.number)
