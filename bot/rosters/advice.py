"""What is worth knowing about a date when choosing the 15."""

from collections.abc import Iterable, Sequence

from bot.rosters.limits import IN_PLAY
from bot.rosters.lists import Entry
from bot.rules.toyon.spelling import is_two_card_date, spellings

RANKS = range(1, 14)
AVERAGE_HANDS = 6
"""The different two-card hands of 15 random dates."""
_WINS_A_HAND = 0.022
"""The slope of the figures of `python -m benchmarks.lists`."""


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


def two_card_hands(playing: Sequence[Entry]) -> float:
    """How many different pairs of cards win with these 15, stand-ins counted as they average."""
    own = {tuple(sorted((e.month, e.day))) for e in playing if needs_two_cards(e)}
    return len(own) + AVERAGE_HANDS * (IN_PLAY - len(playing)) / IN_PLAY


def win_share(hands: float) -> float:
    """Against three random lists, between equal players."""
    return 1 / 4 + _WINS_A_HAND * (hands - AVERAGE_HANDS)


def _sorted_hands(entry: Entry) -> set[tuple[int, ...]]:
    return {tuple(sorted(hand)) for hand in hands(entry)}
