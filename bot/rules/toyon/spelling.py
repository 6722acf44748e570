"""Spelling a birthday in cards. A rank of 0 is a joker."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from bot.rules.contract import Birthday
from bot.rules.toyon.cards import JOKER, Card

_LEAP_YEAR = [date(2000, 1, 1) + timedelta(days) for days in range(366)]
DATES = tuple((day.month, day.day) for day in _LEAP_YEAR)


class Spelling(NamedTuple):
    month: tuple[int, ...]
    day: tuple[int, ...]

    @property
    def ranks(self) -> tuple[int, ...]:
        return self.month + self.day

    @property
    def has_zero(self) -> bool:
        """Whether a 10 or a joker stands for the digit 0."""
        return any(number[1:] in ((10,), (JOKER,)) for number in (self.month, self.day))


class Gap(NamedTuple):
    """The ranks that a hand must gain and shed to match a spelling."""

    spelling: Spelling
    missing: tuple[int, ...]
    surplus: tuple[int, ...]

    @property
    def size(self) -> int:
        return len(self.missing) + len(self.surplus)


def _ways_to_write(number: int) -> list[tuple[int, ...]]:
    tens, ones = divmod(number, 10)
    ways: list[tuple[int, ...]] = [(number,)] if number <= 13 else []
    if tens:
        ways += [(tens, ones)] if ones else [(tens, 10), (tens, JOKER)]
    return ways


_SPELLINGS = {
    (month, day): tuple(Spelling(m, d) for m in _ways_to_write(month) for d in _ways_to_write(day))
    for month, day in DATES
}


def _rank_bits(ranks: Iterable[int]) -> int:
    bits = 1 << JOKER
    for rank in ranks:
        bits |= 1 << rank
    return bits


def _index_by_ranks() -> dict[int, dict[tuple[int, int], list[Spelling]]]:
    # A complete hand has exactly its spelling's ranks, jokers aside. So one look-up
    # rules out nearly every hand, which matters because each play checks every seat.
    index: dict[int, dict[tuple[int, int], list[Spelling]]] = defaultdict(dict)
    for when, ways in _SPELLINGS.items():
        for spelling in ways:
            index[_rank_bits(spelling.ranks)].setdefault(when, []).append(spelling)
    return dict(index)


_BY_RANKS = _index_by_ranks()


def might_spell(cards: Iterable[Card]) -> bool:
    """Whether these are the ranks of any date at all: a quick way to rule a hand out."""
    bits = 1 << JOKER
    for card in cards:
        bits |= 1 << card.rank
    return bits in _BY_RANKS


def spellings(month: int, day: int, jokers: bool = True) -> tuple[Spelling, ...]:
    """Every way to spell a date, the shortest first."""
    ways = _SPELLINGS[month, day]
    return ways if jokers else tuple(way for way in ways if JOKER not in way.ranks)


def is_two_card_date(month: int, day: int) -> bool:
    return len(spellings(month, day)[0].ranks) == 2


def spells(ranks: Iterable[int], month: int, day: int) -> bool:
    """Whether a hand is complete for a date."""
    return complete(list(ranks), [Birthday("", month, day)]) is not None


def complete(
    ranks: Sequence[int], birthdays: Iterable[Birthday], using: int | None = None
) -> tuple[Birthday, Spelling] | None:
    """The first birthday that the hand spells. With `using`, the spelling must have that rank."""
    candidates = _BY_RANKS.get(_rank_bits(ranks))
    if not candidates:
        return None
    for birthday in birthdays:
        for spelling in candidates.get((birthday.month, birthday.day), ()):
            needed = spelling.ranks
            enough = all(ranks.count(rank) >= needed.count(rank) for rank in needed)
            if enough and (using is None or using in needed):
                return birthday, spelling
    return None


def gap(ranks: Sequence[int], month: int, day: int, jokers: bool = True) -> Gap:
    """The gap to the date's nearest spelling, counted in cards to gain and to shed."""
    gaps = (_gap_to(ranks, spelling) for spelling in spellings(month, day, jokers))
    return min(gaps, key=lambda gap: (gap.size, len(gap.missing)))


def _gap_to(ranks: Sequence[int], spelling: Spelling) -> Gap:
    needed = spelling.ranks
    missing, surplus = list(needed), []
    for rank in ranks:
        if rank in missing:
            missing.remove(rank)
        elif rank != JOKER and rank not in needed:
            surplus.append(rank)
    return Gap(spelling, tuple(missing), tuple(surplus))
