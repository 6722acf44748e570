"""A page of a game's rules, with a mark on each sentence that is not the published text's."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

from bot.locales import Language

READING = "†"
OURS = "‡"
HOUSE = "🏠"


@dataclass(frozen=True, slots=True)
class RulesPage:
    title: str
    illustration: Callable[[], bytes] | None
    example: str | None
    """What the illustration shows, in words that do as well without it."""
    points: tuple[str, ...]
    credit: str | None = None


def reading(sentence: str) -> str:
    """Mark the best reading of an unclear passage."""
    return _marked(sentence, READING)


def ours(sentence: str) -> str:
    """Mark what this project added."""
    return _marked(sentence, OURS)


def house(sentence: str) -> str:
    """Mark a house rule that is in force."""
    return f"{HOUSE} {sentence}"


def _marked(sentence: str, mark: str) -> str:
    # A note's mark goes before an ideographic full stop, and after any other.
    return f"{sentence[:-1]}{mark}。" if sentence.endswith("。") else sentence + mark


def together(_: Language, *sentences: str) -> str:
    return reduce(lambda one, two: _("{sentence} {next}", sentence=one, next=two), sentences)
