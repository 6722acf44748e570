"""The picture of each card and banner, which is also its custom emoji."""

from functools import cache
from zlib import crc32

from bot.art import kinotake, toyon
from bot.art.outlines import BOX, Drawing, png, render
from bot.rules.kinotake import cards as kinotake_cards
from bot.rules.kinotake.cards import Side
from bot.rules.toyon import cards as toyon_cards

Subject = kinotake_cards.Card | toyon_cards.Card | Side
"""A card, or a side, whose picture is its banner."""

SUBJECTS: tuple[Subject, ...] = (*Side, *kinotake_cards.DECK, *toyon_cards.DECK)


@cache
def face(subject: Subject) -> Drawing:
    match subject:
        case Side():
            return kinotake.banner(subject)
        case kinotake_cards.Card():
            return kinotake.face(subject)
        case toyon_cards.Card():
            return toyon.face(subject)


@cache
def emoji_png(subject: Subject) -> bytes:
    return png(render(face(subject), BOX, BOX))


def fingerprint(subject: Subject) -> int:
    """A checksum of the subject's outlines and colours. It is quick, because nothing is drawn."""
    return crc32(repr(face(subject)).encode())
