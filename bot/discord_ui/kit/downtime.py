"""A stopwatch for the time during which something does not work."""

from datetime import datetime, timedelta

import discord

TIME_TO_TRY_AGAIN = timedelta(seconds=10)
"""How long people need, after an outage, to notice that it is over and to repeat their click."""


class Downtime:
    def __init__(self, *, down: bool = False) -> None:
        self._before = timedelta()
        self._began: datetime | None = None
        self._ended: datetime | None = None
        self.set(down=down)

    def set(self, *, down: bool) -> None:
        if down and not self._began:
            self._began = discord.utils.utcnow()
        elif self._began and not down:
            self._before, self._began, self._ended = self.total, None, discord.utils.utcnow()

    @property
    def is_down(self) -> bool:
        return self._began is not None

    @property
    def is_recent(self) -> bool:
        """Whether the outage is still going on, or ended only moments ago."""
        since = discord.utils.utcnow() - TIME_TO_TRY_AGAIN
        return self.is_down or (self._ended is not None and self._ended > since)

    @property
    def total(self) -> timedelta:
        return self._before + (discord.utils.utcnow() - self._began if self._began else timedelta())
