"""Toyon's cards, calls and claims, in words and emoji."""

from collections.abc import Iterable, Sequence

from bot.discord_ui.characters import character_name
from bot.discord_ui.emojis import Emojis
from bot.discord_ui.games.render_context import RenderContext
from bot.discord_ui.kit.text import clip, plain, spelled_out
from bot.locales import N_, Language
from bot.rules.contract import Birthday
from bot.rules.toyon.cards import JOKER, SUITS_CALLED, Call, Card, Suit
from bot.rules.toyon.state import WinKind

NAME_LIMIT = 40
JOKER_MARK = "🃏"

# The solid ♠ and ♣ turn into black emoji, which vanish on a dark theme.
_SUITS = {Suit.SPADES: "♤", Suit.HEARTS: "♥", Suit.DIAMONDS: "♦", Suit.CLUBS: "♧"}
_CALLS = {
    Call.SPADES: N_("Spades"),
    Call.HEARTS: N_("Hearts"),
    Call.DIAMONDS: N_("Diamonds"),
    Call.CLUBS: N_("Clubs"),
    Call.BLACK: N_("Black"),
    Call.RED: N_("Red"),
}
_WINS = {WinKind.AGARI: N_("Agari"), WinKind.DIRECT: N_("Direct"), WinKind.KAESHI: N_("Kaeshi")}


def label(card: Card) -> str:
    return JOKER_MARK if card.rank == JOKER else f"{_SUITS[card.suit]}{card.rank}"


def face(card: Card, emojis: Emojis) -> str:
    return emojis.get(card) or label(card)


def faces(cards: Sequence[Card], context: RenderContext) -> str:
    return " ".join(face(card, context.emojis) for card in cards)


def ranks_text(ranks: Iterable[int]) -> str:
    return "`" + " ".join(JOKER_MARK if rank == JOKER else str(rank) for rank in ranks) + "`"


def suit_mark(suit: Suit) -> str:
    return _SUITS[suit]


def call_text(call: Call, _: Language) -> str:
    return "".join(map(suit_mark, SUITS_CALLED[call])) + " " + _(_CALLS[call])


def win_name(kind: WinKind, _: Language) -> str:
    return _(_WINS[kind])


def short_name(birthday: Birthday, _: Language) -> str:
    return clip(character_name(birthday, _), NAME_LIMIT)


def birthday_text(birthday: Birthday, _: Language) -> str:
    date = spelled_out(birthday.month, birthday.day, _)
    if not birthday.name:
        return date
    return _("{name} ({date})", name=plain(short_name(birthday, _)), date=date)
