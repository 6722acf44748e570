"""What is worth knowing about a date when choosing the 15."""

from collections.abc import Iterable, Sequence
from math import exp
from statistics import fmean

from bot.computer.toyon.edge import estimate
from bot.rosters.limits import IN_PLAY
from bot.rosters.lineup import filled
from bot.rosters.lists import Entry
from bot.rules.toyon.cards import RANKS
from bot.rules.toyon.spelling import is_two_card_date, spellings
from bot.rules.toyon.state import Options

_SEATS = 4
_DRAWS_OF_STAND_INS = 12
"""A short list has other stand-ins in each match, so its edge is the mean of several draws."""


def hands(entry: Entry) -> list[tuple[int, ...]]:
    """The different sets of cards that spell an entry, the smallest first."""
    by_cards: dict[tuple[int, ...], tuple[int, ...]] = {}
    for spelling in spellings(entry.month, entry.day):
        by_cards.setdefault(tuple(sorted(spelling.ranks)), spelling.ranks)
    return sorted(by_cards.values(), key=len)


def needs_two_cards(entry: Entry) -> bool:
    return is_two_card_date(entry.month, entry.day)


def sharing_a_spelling(entry: Entry, others: Iterable[Entry]) -> list[Entry]:
    """The others that some of the same cards spell, as for 2/3 and 3/2. They add fewer chances."""
    own = _sorted_hands(entry)
    return [other for other in others if other.id != entry.id and own & _sorted_hands(other)]


def unused_ranks(entries: Iterable[Entry]) -> list[int]:
    used = {rank for entry in entries for hand in hands(entry) for rank in hand}
    return [rank for rank in RANKS if rank not in used]


def edge(playing: Sequence[Entry], seats: int = _SEATS) -> float:
    """The rating's estimate for these 15, by the usual rules, before any limit."""
    own = [entry.birthday for entry in playing]
    draws = range(_DRAWS_OF_STAND_INS if len(own) < IN_PLAY else 1)
    return fmean(estimate(filled(own, f"advice {draw}"), seats, Options()) for draw in draws)


def chance_of_winning(edge: float) -> float:
    """Against three ordinary lists, between equal players."""
    return exp(edge) / (exp(edge) + _SEATS - 1)


def _sorted_hands(entry: Entry) -> set[tuple[int, ...]]:
    return {tuple(sorted(hand)) for hand in hands(entry)}
