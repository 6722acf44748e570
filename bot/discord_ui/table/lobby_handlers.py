"""The lobby's buttons."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.table import routes
from bot.discord_ui.table.handlers import TableHandlers
from bot.tables import lobby
from bot.tables.table import Status


class LobbyHandlers(TableHandlers):
    @routes.JOIN.handler
    async def join(self, reply: Reply, table_id: int) -> None:
        await self._join(reply, table_id)

    @routes.LEAVE.handler
    async def leave(self, reply: Reply, table_id: int) -> None:
        await self._change(reply, table_id, lobby.leave)

    @routes.ADD_COMPUTER.handler
    async def add_computer(self, reply: Reply, table_id: int) -> None:
        await self._change(reply, table_id, lobby.add_computer)

    @routes.REMOVE_COMPUTER.handler
    async def remove_computer(self, reply: Reply, table_id: int) -> None:
        await self._change(reply, table_id, lobby.remove_computer)

    @routes.SET_LENGTH.handler
    async def set_length(self, reply: Reply, table_id: int) -> None:
        try:
            (length,) = map(int, reply.values)
        except ValueError:
            raise Outdated from None
        async with self._as_host(reply, table_id):
            await self._tables.update(table_id, lobby.set_length, reply.user_id, length)

    @routes.SET_RATED.handler
    async def set_rated(self, reply: Reply, table_id: int, rated: int) -> None:
        async with self._as_host(reply, table_id):
            await self._tables.update(table_id, lobby.set_rated, reply.user_id, bool(rated))

    @routes.START.handler
    async def start(self, reply: Reply, table_id: int) -> None:
        async with self._as_host(reply, table_id):
            await self._tables.start(table_id, reply.user_id)

    @asynccontextmanager
    async def _as_host(self, reply: Reply, table_id: int) -> AsyncIterator[None]:
        """The role passes down the seats, over those who have left the server."""
        async with self._publisher.handling(reply, table_id):
            table = self._tables.get(table_id)
            if table.status is Status.LOBBY and reply.user_id in table.humans:
                ahead = table.humans[: table.humans.index(reply.user_id)]
                await self._drop_departed(reply, table_id, ahead)
            yield
