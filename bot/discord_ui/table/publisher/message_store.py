"""The ids of each table's public messages, stored so that they are reused after a restart."""

import logging
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from sqlalchemy import bindparam, select, update

from bot.background import Background
from bot.storage.database import Database, StorageError
from bot.storage.models.tables import OpenTable
from bot.storage.writes import Write

log = logging.getLogger(__name__)

_COLUMNS = OpenTable.message_id, OpenTable.message_chapter, OpenTable.ping_id, OpenTable.ping_told
_UPDATE = update(OpenTable).where(OpenTable.id == bindparam("table_id"))


class Posted(NamedTuple):
    board_id: int | None = None
    message_slot: int | None = None
    ping_id: int | None = None
    ping_number: int | None = None


class MessageStore:
    def __init__(self, database: Database, background: Background) -> None:
        self._database, self._background = database, background
        self.restored: dict[int, Posted] = {}
        """The stored ids by table id, for each restored table that has not yet been drawn."""

    async def load(self, serves: Callable[[int], bool]) -> None:
        async with self._database.read() as session:
            rows = await session.execute(select(OpenTable.id, OpenTable.guild_id, *_COLUMNS))
        self.restored = {row.id: Posted(*row[2:]) for row in rows if serves(row.guild_id)}

    def board_posted(self, table_id: int, message_id: int, slot: int) -> None:
        values = {"table_id": table_id, "message_id": message_id, "message_chapter": slot}
        self._background.start(partial(self._save, values))

    def ping_posted(self, table_id: int, message_id: int, number: int) -> None:
        values = {"table_id": table_id, "ping_id": message_id, "ping_told": number}
        self._background.start(partial(self._save, values))

    async def _save(self, values: dict[str, int]) -> None:
        try:
            await self._database.commit(Write(_UPDATE, values))
        except StorageError as error:  # at worst, a restart leaves a duplicate message
            log.warning("A message of table %s was not noted: %s", values["table_id"], error)
