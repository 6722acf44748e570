"""What a player does about their seat, by button or by `/table`: look, leave, return and stop."""

from functools import partial

from discord.ext.commands import Cog

from bot.discord_ui.kit.reply import Problem, Reply
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.kit.tree import command
from bot.discord_ui.table.members import drop_departed
from bot.discord_ui.table.publisher.publisher import Publisher
from bot.discord_ui.table.screens import notices
from bot.discord_ui.table.screens.birthdays import my_birthdays
from bot.locales import N_
from bot.storage.database import Database
from bot.tables import birthdays, presence, stopping
from bot.tables.open_tables import OpenTables
from bot.tables.refusals import NotStarted
from bot.tables.table import Status
from bot.tables.view import view


class SeatClicks(Cog):
    def __init__(self, tables: OpenTables, publisher: Publisher, database: Database) -> None:
        self._publisher = publisher
        self._tables = tables
        self._database = database

    @command(N_("Show your hand"))
    async def hand(self, reply: Reply) -> None:
        await self.my_hand(reply, self._table_here(reply))

    @command(N_("Leave the table; in a match, the computer takes your seat"))
    async def leave(self, reply: Reply) -> None:
        async with self._publisher.visit(reply, table_id := self._table_here(reply)):
            leave = partial(presence.leave, user_id=reply.user_id)
            table = await self._tables.update(table_id, leave)
            await reply.privately(notices.left(view(table), reply.language))

    @command(N_("Ask to stop the match; it takes a majority or a moderator"))
    async def stop(self, reply: Reply) -> None:
        await self.vote_to_stop(reply, self._table_here(reply))

    def _table_here(self, reply: Reply) -> int:
        """The id of the table in the channel where a command was used."""
        _, table = reply.language, self._tables.in_channel(reply.interaction.channel_id)
        if reply.guild_id and table:
            return table.id
        raise Problem(
            _("There is no table here. Open one with `/kinotake start` or `/toyon start`.")
        )

    async def my_hand(self, reply: Reply, table_id: int) -> None:
        async with self._publisher.visit(reply, table_id) as messages:
            hand = messages.hand(reply.user_id)
            if hand.contents.view.status is Status.LOBBY:
                raise NotStarted
            await hand.send(reply)

    async def my_birthdays(self, reply: Reply, table_id: int) -> None:
        async with self._publisher.visit(reply, table_id):
            table = self._tables.get(table_id)
            started = table.state is not None
            if not table.rules.birthdays_needed:
                raise Outdated
            if started:
                mine = view(table, reply.user_id).game.birthdays
            else:
                async with self._database.read() as session:
                    mine = await birthdays.preview(session, table, reply.user_id)
            await reply.privately(my_birthdays(mine, reply.language, started=started))

    async def come_back(self, reply: Reply, table_id: int) -> None:
        async with self._publisher.visit(reply, table_id) as messages:
            hand = messages.hand(reply.user_id)
            await self._tables.update(table_id, partial(presence.come_back, user_id=reply.user_id))
            await (hand.redraw(reply) if reply.on_private_message else hand.send(reply))

    async def vote_to_stop(self, reply: Reply, table_id: int) -> None:
        async with self._publisher.visit(reply, table_id) as messages:
            moderator = reply.interaction.permissions.manage_messages
            vote = partial(stopping.vote, user_id=reply.user_id, moderator=moderator)
            table = await self._tables.update(table_id, vote)
            if table.status is not Status.CLOSED:
                holding_out = [user for user in table.present if user not in table.stop_votes]
                await drop_departed(reply, self._tables, table_id, holding_out)
            await reply.privately(notices.voted(messages.views.public, reply.language))

    async def play_on(self, reply: Reply, table_id: int) -> None:
        async with self._publisher.visit(reply, table_id):
            await self._tables.update(table_id, partial(stopping.withdraw, user_id=reply.user_id))
