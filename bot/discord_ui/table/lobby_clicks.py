"""The lobby's buttons."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.table.members import drop_departed
from bot.discord_ui.table.publisher.publisher import Publisher
from bot.tables import lobby
from bot.tables.open_tables import OpenTables
from bot.tables.table import Status, Table


class LobbyClicks:
    def __init__(self, tables: OpenTables, publisher: Publisher) -> None:
        self._publisher = publisher
        self._tables = tables

    async def join(self, reply: Reply, table_id: int) -> None:
        name = reply.interaction.user.display_name
        async with self._publisher.visit(reply, table_id):
            table = self._tables.get(table_id)
            if lobby.is_full_of_others(table, reply.user_id):
                await drop_departed(reply, self._tables, table_id, table.humans)
            await self._tables.update(table_id, lambda now: lobby.join(now, reply.user_id, name))

    async def leave(self, reply: Reply, table_id: int) -> None:
        await self._change(reply, table_id, lobby.leave)

    async def add_computer(self, reply: Reply, table_id: int) -> None:
        await self._change(reply, table_id, lobby.add_computer)

    async def remove_computer(self, reply: Reply, table_id: int) -> None:
        await self._change(reply, table_id, lobby.remove_computer)

    async def set_length(self, reply: Reply, table_id: int) -> None:
        try:
            (length,) = map(int, reply.values)
        except ValueError:
            raise Outdated from None
        async with self._as_host(reply, table_id):
            await self._tables.update(
                table_id, lambda table: lobby.set_length(table, reply.user_id, length)
            )

    async def start(self, reply: Reply, table_id: int) -> None:
        async with self._as_host(reply, table_id):
            await self._tables.start(table_id, reply.user_id)

    @asynccontextmanager
    async def _as_host(self, reply: Reply, table_id: int) -> AsyncIterator[None]:
        """The role passes down the seats, over those who have left the server."""
        async with self._publisher.visit(reply, table_id):
            table = self._tables.get(table_id)
            if table.status is Status.LOBBY and reply.user_id in table.humans:
                ahead = table.humans[: table.humans.index(reply.user_id)]
                await drop_departed(reply, self._tables, table_id, ahead)
            yield

    async def _change(
        self, reply: Reply, table_id: int, change: Callable[[Table, int], Table]
    ) -> None:
        async with self._publisher.visit(reply, table_id):
            await self._tables.update(table_id, lambda table: change(table, reply.user_id))
