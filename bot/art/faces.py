"""The picture of each card and banner. A card's picture is also its custom emoji."""

from functools import cache
from zlib import crc32

from bot.art import kinotake, toyon
from bot.art.kinotake import Starred
from bot.art.outlines import BOX, Drawing, png, render
from bot.rules.kinotake import cards as kinotake_cards
from bot.rules.kinotake.cards import Side
from bot.rules.toyon import cards as toyon_cards

Subject = kinotake_cards.Card | toyon_cards.Card | Starred
"""What has an emoji."""

_STARRED = dict.fromkeys(Starred(c.number, c.side) for c in kinotake_cards.DECK if c.side)
BY_GAME: tuple[tuple[Subject, ...], ...] = ((*kinotake_cards.DECK, *_STARRED), toyon_cards.DECK)
SUBJECTS = tuple(subject for subjects in BY_GAME for subject in subjects)


@cache
def face(subject: Subject | Side) -> Drawing:
    """A side's picture is its banner."""
    match subject:
        case Starred():
            return kinotake.starred(subject)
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
