"""Kinotake's cards and banners, in words and emoji."""

from collections.abc import Sequence
from functools import cache

from bot.discord_ui.emojis import Emojis
from bot.discord_ui.games.render_context import RenderContext
from bot.locales import N_, Language
from bot.rules.kinotake.cards import Card, Flavour, Power, Side
from bot.rules.kinotake.scoring import is_doubled
from bot.rules.kinotake.state import Options

SIDE_EMOJI = {Side.KINOKO: "🍄", Side.TAKENOKO: "🎍", None: "🌲"}
BONUS_STAR = "★"

_SIDES = {Side.KINOKO: N_("Kinoko"), Side.TAKENOKO: N_("Takenoko")}
_LABELS = {Side.KINOKO: N_("K{number}"), Side.TAKENOKO: N_("T{number}"), None: N_("S{number}")}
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


@cache
def label(card: Card, _: Language) -> str:
    return _(_LABELS[card.side], number=card.number)


def starred(card: Card, bonus: Card, _: Language) -> str:
    return label(card, _) + BONUS_STAR * is_doubled(card, bonus)


def face(card: Card, emojis: Emojis) -> str:
    return emojis.get(card) or f"{SIDE_EMOJI[card.side]}{card.number}"


def faces(cards: Sequence[Card], context: RenderContext) -> str:
    return " ".join(face(card, context.emojis) for card in cards)


def side_name(side: Side, _: Language) -> str:
    return _(_SIDES[side])


def side_text(side: Side, _: Language) -> str:
    return f"{SIDE_EMOJI[side]}{side_name(side, _)}"


def banner(side: Side, emojis: Emojis) -> str:
    return emojis.get(side) or SIDE_EMOJI[side]


def flavour_name(flavour: Flavour, _: Language) -> str:
    return _(_FLAVOURS[flavour])


def power_text(card: Card, options: Options, _: Language) -> str:
    return _(_POWERS[options.power_of(card)], card=label(card, _), number=card.number)
