"""Dealing each seat its birthdays from a theme, so that no seat has the better list."""

from collections.abc import Sequence

from bot.rosters.limits import IN_PLAY
from bot.rules.contract import Birthday
from bot.rules.shuffle import shuffled
from bot.rules.toyon.spelling import is_two_card_date

Lists = tuple[tuple[Birthday, ...], ...]


def deal_theme(theme: Sequence[Birthday], seats: int, seed: str) -> Lists:
    """Every seat gets the same number of two-card dates, and as few shared entries as possible."""
    if len(theme) < IN_PLAY:
        raise ValueError(f"a theme needs at least {IN_PLAY} birthdays")
    entries = shuffled(theme, seed, "theme")
    quick = [one for one in entries if is_two_card_date(one.month, one.day)]
    slow = [one for one in entries if not is_two_card_date(one.month, one.day)]
    each = _two_card_dates_each(len(quick), len(slow), seats)
    lists = [
        _share(quick, seat, each) + _share(slow, seat, IN_PLAY - each) for seat in range(seats)
    ]
    # Adjacent lists share the most entries. Shuffle them, so that adjacent seats do not.
    return shuffled(lists, seed, "theme seats")


def _two_card_dates_each(quick: int, slow: int, seats: int) -> int:
    """Choose the count that repeats the fewest entries. A tie goes to the theme's own mix."""

    def cost(each: int) -> tuple[int, float]:
        repeats = max(0, seats * each - quick) + max(0, seats * (IN_PLAY - each) - slow)
        return repeats, abs(each - IN_PLAY * quick / (quick + slow))

    return min(range(max(0, IN_PLAY - slow), min(IN_PLAY, quick) + 1), key=cost)


def _share(entries: Sequence[Birthday], seat: int, size: int) -> tuple[Birthday, ...]:
    """Each seat takes the next `size` entries, starting over when all have been dealt."""
    return tuple(entries[index % len(entries)] for index in range(seat * size, (seat + 1) * size))
