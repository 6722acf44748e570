"""All that tables know of whatever shows them to their players."""

from collections.abc import Mapping
from typing import Protocol

from bot.league.ledger import RatingChange
from bot.tables.view import Views


class TableListener(Protocol):
    def changed(self, views: Views, ratings: Mapping[int, RatingChange]) -> None:
        """Take note of a stored change. This runs under the table's lock, so it must not wait."""

    async def had_their_time(self, channel_id: int) -> bool:
        """Whether the players could see and answer the channel's table while its clock ran down."""
