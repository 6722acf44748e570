"""Whether the process is behind, which means that redraws that players await begin too late.

Redraws give way to clicks, so a redraw's wait is the first thing to grow when the CPU runs short.
That wait is what players notice, and it means the same on every machine.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from datetime import datetime

import discord

from bot.discord_ui.kit.downtime import Downtime

BEHIND_AFTER = 2
"""Seconds that the oldest redraw has waited when the process counts as behind."""
CAUGHT_UP_WITHIN = 0.5
"""The wait must fall this low again, so that a process at its limit does not keep flipping."""
MOST_REQUESTS = 250
"""No redraw begins while Discord has yet to answer this many requests."""


def is_behind(seconds_waited: float, *, was_behind: bool) -> bool:
    return seconds_waited > (CAUGHT_UP_WITHIN if was_behind else BEHIND_AFTER)


class Backlog:
    def __init__(self, requests_under_way: Callable[[], int]) -> None:
        self.downtime = Downtime()
        """The time spent behind, which counts against no player's clock."""
        self._requests_under_way = requests_under_way
        self._waiting_since: OrderedDict[Hashable, datetime] = OrderedDict()

    @property
    def seconds_waited(self) -> float:
        """The age of the oldest redraw that is waiting to begin."""
        oldest = next(iter(self._waiting_since.values()), None)
        return (discord.utils.utcnow() - oldest).total_seconds() if oldest else 0

    @property
    def is_behind(self) -> bool:
        self._update()
        return self.downtime.is_down

    @property
    def has_room(self) -> bool:
        self._update()
        return self._requests_under_way() < MOST_REQUESTS

    def add(self, redraw: Hashable) -> None:
        self._waiting_since.setdefault(redraw, discord.utils.utcnow())

    def remove(self, redraw: Hashable) -> None:
        if self._waiting_since.pop(redraw, None) and self.downtime.is_down:
            self._update()

    def _update(self) -> None:
        self.downtime.set(down=is_behind(self.seconds_waited, was_behind=self.downtime.is_down))
