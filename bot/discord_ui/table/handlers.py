"""What the handlers of a table's commands and buttons have in common."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from bot.discord_ui.handlers import Handlers
from bot.discord_ui.kit import errors
from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.table.publisher.publisher import Publisher
from bot.storage.database import Database
from bot.tables import lobby, presence
from bot.tables.open_tables import OpenTables
from bot.tables.refusals import NoTable, NotSeated
from bot.tables.table import Table


class TableHandlers(Handlers):
    def __init__(self, tables: OpenTables, publisher: Publisher, database: Database) -> None:
        super().__init__(database)
        self._tables, self._publisher = tables, publisher

    async def _change(
        self, reply: Reply, table_id: int, change: Callable[[Table, int], Table]
    ) -> None:
        """Make a change in the user's name, which the table's own messages will show."""
        async with self._publisher.handling(reply, table_id):
            await self._tables.update(table_id, change, reply.user_id)

    async def _join(self, reply: Reply, table_id: int) -> None:
        name = reply.interaction.user.display_name
        async with self._publisher.handling(reply, table_id):
            table = self._tables.get(table_id)
            if lobby.is_full_of_others(table, reply.user_id):
                await self._drop_departed(reply, table_id, table.humans)
            await self._tables.update(table_id, lobby.join, reply.user_id, name)

    async def _drop_departed(self, reply: Reply, table_id: int, user_ids: Iterable[int]) -> None:
        """Unseat those who have left the server, and are keeping this user waiting.

        Discord tells only bots with a privileged intent of a departure, so this asks.
        """
        assert reply.interaction.guild
        for user_id in user_ids:
            try:
                await reply.interaction.guild.fetch_member(user_id)
            except errors.FAILURES as error:
                if errors.code_of(error) == errors.UNKNOWN_MEMBER:
                    with suppress(NotSeated, NoTable):
                        await self._tables.update(table_id, presence.leave, user_id)
