"""A page of a game's rules, and the marks for sentences that go beyond the published rules."""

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
    """What the illustration shows, in words that also make sense without it."""
    points: tuple[str, ...]
    credit: str | None = None


def reading(sentence: str) -> str:
    """Mark this project's reading of a passage that the published rules leave unclear."""
    return _marked(sentence, READING)


def ours(sentence: str) -> str:
    """Mark what this project added."""
    return _marked(sentence, OURS)


def house(sentence: str) -> str:
    """Mark a house rule that is in force."""
    return f"{HOUSE} {sentence}"


def _marked(sentence: str, mark: str) -> str:
    # A footnote mark goes before a Japanese full stop, but after an English one.
    return f"{sentence[:-1]}{mark}。" if sentence.endswith("。") else sentence + mark


def together(_: Language, *sentences: str) -> str:
    return reduce(lambda one, two: _("{sentence} {next}", sentence=one, next=two), sentences)
