"""How likely a Toyon opponent is to claim, judging by their open hand and revealed birthdays."""

from functools import lru_cache

from bot.rules.contract import Birthday
from bot.rules.toyon.game import BIRTHDAYS
from bot.rules.toyon.spelling import DATES, complete, spellings
from bot.rules.toyon.view import View

_ANYONE = tuple(Birthday("", month, day) for month, day in DATES)


def open_chance(view: View, seat: int, fed: int | None = None) -> float:
    """The chance that an open hand is complete. With `fed`, that it could Direct that rank."""
    ranks = tuple(card.rank for card in view.open_hands[seat] or ())
    dates, shown = _dates_spelt(ranks if fed is None else (*ranks, fed), fed), _shown(view, seat)
    if dates & shown:
        return 1
    return 1 - (1 - len(dates) / len(DATES)) ** (BIRTHDAYS - len(shown))


def shown_waits(view: View, seat: int, fed: int) -> int:
    """How many of a seat's revealed birthdays this rank could finish, given its hand's size."""
    shortest = (spellings(*date)[0].ranks for date in _shown(view, seat))
    return sum(fed in ranks and len(ranks) - view.held[seat] in (0, 1) for ranks in shortest)


def _shown(view: View, seat: int) -> set[tuple[int, int]]:
    return {(one.month, one.day) for owner, one in view.revealed if owner == seat}


@lru_cache(maxsize=4096)
def _dates_spelt(ranks: tuple[int, ...], using: int | None) -> frozenset[tuple[int, int]]:
    if not complete(ranks, _ANYONE, using):
        return frozenset()
    return frozenset((one.month, one.day) for one in _ANYONE if complete(ranks, [one], using))
