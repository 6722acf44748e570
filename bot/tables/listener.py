"""All that tables know of whatever shows them to their players, and of whatever opens them."""

from collections.abc import Mapping
from typing import Protocol

from bot.league.ledger import RatingChange
from bot.tables.view import TableView, Views


class TableListener(Protocol):
    def changed(self, views: Views, ratings: Mapping[int, RatingChange]) -> None:
        """Take note of a stored change. This runs under the table's lock, so it must not wait."""

    def moved_from(self, channel_id: int) -> None:
        """Forget a deleted or locked channel, whose table has moved to another channel."""

    async def had_their_time(self, channel_id: int) -> bool:
        """Whether the players could see and answer the channel's table while its clock ran down."""

    async def is_usable(self, channel_id: int) -> bool:
        """False if the channel has been deleted or locked. An outage does not count."""


class Opener(Protocol):
    """Neither method may wait. A crash can repeat its news, or lose it."""

    def table_closed(self, view: TableView) -> None:
        """Its end has been stored, and shown if it could be."""

    def channel_gone(self, view: TableView) -> None:
        """The table's thread was deleted or locked. The opener has to move or close the table."""
