"""Who is reading, and what the players are called."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from string import ascii_uppercase

from bot.discord_ui.emojis import Emojis
from bot.locales import Language

NAME_LIMIT = 20
"""A longer display name is cut, to keep lines short and messages within Discord's limit."""

SEAT_MARKS = ("🔴", "🟦", "🌙", "🍀", "💜", "🔶")
"""Each seat's shape and colour, as in the pictures. A number would be taken for a place."""


def computer_name(index: int, _: Language) -> str:
    """Computers go by letter, because a number would be taken for a place."""
    return _("Computer {letter}", letter=ascii_uppercase[index])


@dataclass(frozen=True, slots=True)
class RenderContext:
    language: Language
    names: Sequence[str]
    """By seat, as markup that is safe to put in a message."""
    emojis: Emojis
    today: date | None = None
    """The date in the server's time zone, for wishing a character happy birthday."""
