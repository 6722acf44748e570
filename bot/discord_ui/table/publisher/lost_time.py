"""How much of a clock ran while its question could not be seen or answered."""

from collections.abc import Sequence
from datetime import datetime, timedelta

import discord

from bot.discord_ui.kit.downtime import Downtime

ALWAYS_ALLOWED = timedelta(seconds=3)
SHARE_ALLOWED = 0.1
"""Drawing takes a moment, so a clock restarts only if it loses more than both of these limits."""


class LostTime:
    def __init__(self, deadline: datetime, outages: Sequence[Downtime]) -> None:
        self.deadline, self.hidden = deadline, Downtime()
        self._causes = self.hidden, *outages
        allowed = max(ALWAYS_ALLOWED, (deadline - discord.utils.utcnow()) * SHARE_ALLOWED)
        self._limit = self._total + allowed

    @property
    def is_too_much(self) -> bool:
        return self._total > self._limit

    @property
    def is_growing(self) -> bool:
        return any(cause.is_down for cause in self._causes)

    @property
    def is_negligible(self) -> bool:
        return not (self.is_too_much or self.is_growing)

    @property
    def _total(self) -> timedelta:
        return sum((cause.total for cause in self._causes), timedelta())
