"""Which channel the page shows. It has no list of them, so it follows its player."""

import time

from bot.tables.open_tables import OpenTables

TIME_TO_READ = 8
"""Seconds in a thread after its table has closed."""


class Following:
    def __init__(self, tables: OpenTables, guild_id: int, channel_id: int, scale: float) -> None:
        self._tables, self._guild_id, self._channel_id = tables, guild_id, channel_id
        self._linger = TIME_TO_READ * scale
        self._last_seen: dict[int, tuple[int, float]] = {}

    def channel_of(self, user_id: int) -> int:
        """The thread of their table, if it has one, or else the server's channel."""
        for table in self._tables.in_guild(self._guild_id):
            if table.venue.parent_id and user_id in table.humans:
                self._last_seen[user_id] = table.venue.channel_id, time.monotonic()
                return table.venue.channel_id
        thread_id, at = self._last_seen.get(user_id, (self._channel_id, 0))
        return thread_id if time.monotonic() < at + self._linger else self._channel_id
