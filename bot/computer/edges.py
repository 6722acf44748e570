"""What each seat brings to a match apart from skill, which the rating allows for."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from bot.computer.toyon import edge as toyon_edge
from bot.rules import GAMES
from bot.rules.contract import Birthday

_ESTIMATES: dict[str, Callable[[Sequence[Birthday], int, Any], float]] = {"toyon": toyon_edge.edge}


def edges(
    game: str, options: Mapping[str, int], lists: Sequence[Sequence[Birthday]]
) -> list[float]:
    """The edge of each seat's own list, in log-odds, for a game that is played with lists."""
    chosen = GAMES[game].read_options(options)
    return [_ESTIMATES[game](birthdays, len(lists), chosen) for birthdays in lists]
