"""What the handlers of a table's commands and buttons have in common."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from math import inf
from weakref import WeakValueDictionary

from bot.discord_ui import members
from bot.discord_ui.access import check_admitted
from bot.discord_ui.handlers import Handlers, moderators_request
from bot.discord_ui.kit.reply import Problem, Reply
from bot.discord_ui.table.publisher.publisher import Publisher
from bot.discord_ui.table.solo_hands import SoloHands
from bot.league.mod_log import Action, record
from bot.storage.database import Database
from bot.tables import lobby
from bot.tables.open_tables import OpenTables
from bot.tables.refusals import AlreadyStarted, NoTable, NotSeated
from bot.tables.table import Table
from bot.tables.terms import Offer
from bot.tables.view import TableView, view


def is_moderator(reply: Reply) -> bool:
    return reply.interaction.permissions.manage_messages


def _urgency(seen: TableView) -> tuple[bool, float]:
    return not seen.awaits_viewer, seen.deadline.timestamp() if seen.deadline else inf


class TableHandlers(Handlers):
    def __init__(
        self, tables: OpenTables, publisher: Publisher, database: Database, solo: SoloHands
    ) -> None:
        super().__init__(database)
        self._tables, self._publisher, self._solo = tables, publisher, solo
        self._joining: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def _table_here(self, reply: Reply) -> int:
        """The id of the table in the channel where a command was used."""
        _, table = reply.language, self._tables.in_channel(reply.interaction.channel_id)
        if table and reply.server_id:
            return table.id
        raise Problem(
            _("There is no table here. Open one with `/kinotake start` or `/toyon start`.")
        )

    def _tables_of(self, reply: Reply) -> list[TableView]:
        """The user's tables in this server, by deadline, with those that await the user first."""
        theirs = (t for t in self._tables.in_guild(reply.guild_id) if reply.user_id in t.humans)
        return sorted((view(table, reply.user_id) for table in theirs), key=_urgency)

    async def _change(
        self, reply: Reply, table_id: int, change: Callable[[Table, int], Table]
    ) -> None:
        """Change the table on the user's behalf. The only answer is the redraw of its messages."""
        async with self._publisher.handling(reply, table_id):
            await self._tables.update(table_id, change, reply.user_id)

    async def _join(self, reply: Reply, table_id: int, seen: Offer) -> None:
        name = reply.interaction.user.display_name
        async with self._publisher.handling(reply, table_id):
            if reply.user_id in self._tables.get(table_id).humans:
                await self._tables.update(table_id, lobby.join, reply.user_id, name, seen)
                return
            # Check one user at a time, so that seats go in the order of the clicks.
            in_turn = self._joining.setdefault(table_id, asyncio.Lock())
            async with in_turn, self._database.read() as session:
                await check_admitted(session, reply)
            table = self._tables.get(table_id)
            self._tables.check_room(reply.guild_id, reply.user_id, apart_from=table.channel_id)
            if lobby.is_full_of_others(table, reply.user_id):
                await self._drop_departed(reply, table_id, table.humans)
            await self._tables.update(table_id, lobby.join, reply.user_id, name, seen)

    async def _log(
        self, reply: Reply, action: Action, user_id: int | None = None, name: str | None = None
    ) -> None:
        request, where = moderators_request(reply), reply.interaction.channel_id
        async with self._database.write() as session:
            await record(session, request, action, user_id=user_id, name=name, detail=where)

    async def _drop_departed(self, reply: Reply, table_id: int, user_ids: Iterable[int]) -> None:
        """Remove from a lobby any of these users who have left the server."""
        for user_id in await members.departed(reply.interaction.client, reply.guild_id, user_ids):
            with suppress(AlreadyStarted, NotSeated, NoTable):
                await self._tables.update(table_id, lobby.leave, user_id)
