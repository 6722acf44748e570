"""What a player does about their seat, by button or by `/table`: look, leave, return and stop."""

from collections.abc import Callable
from functools import partial

from bot.discord_ui.kit.reply import Problem, Reply
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.kit.screen import Screen
from bot.discord_ui.kit.tree import command
from bot.discord_ui.routes import READY
from bot.discord_ui.table import routes
from bot.discord_ui.table.handlers import TableHandlers, is_moderator
from bot.discord_ui.table.publisher.table_messages import TableMessages
from bot.discord_ui.table.screens import notices
from bot.discord_ui.table.screens.birthdays import my_birthdays
from bot.discord_ui.table.screens.my_tables import my_tables
from bot.league.mod_log import Action
from bot.locales import N_
from bot.tables import birthdays, in_tournament, presence, stopping
from bot.tables.refusals import NotStarted
from bot.tables.table import Status, Table
from bot.tables.view import view


class SeatHandlers(TableHandlers):
    @command(N_("Show your hand"))
    async def hand(self, reply: Reply) -> None:
        if reply.guild_id and (table := self._tables.in_channel(reply.interaction.channel_id)):
            await self.my_hand(reply, table.id)
        else:
            await self._list_tables(reply)

    @command(N_("Show your tables in this server, and which are waiting for you"), name="list")
    async def list_(self, reply: Reply) -> None:
        await self._list_tables(reply)

    async def _list_tables(self, reply: Reply) -> None:
        await reply.privately(my_tables(self._tables_of(reply), reply.language))

    @command(N_("Leave the table; in a match, the computer takes your seat"))
    async def leave(self, reply: Reply) -> None:
        await self.sit_out(reply, self._table_here(reply))

    @routes.SIT_OUT.handler
    async def sit_out(self, reply: Reply, table_id: int) -> None:
        table = self._tables.get(table_id)
        if table.is_undealt_final:
            shown = notices.confirm_leaving_final(view(table, reply.user_id), reply.language)
            await reply.privately(shown)
        elif table.terms.in_tournament and table.present == [reply.user_id]:
            await reply.privately(notices.confirm_forfeit(table_id, reply.language))
        else:
            await self.forfeit(reply, table_id)

    @routes.FORFEIT.handler
    async def forfeit(self, reply: Reply, table_id: int) -> None:
        async with self._publisher.handling(reply, table_id):
            table = await self._tables.update(table_id, presence.leave, reply.user_id)
            shown = notices.left(view(table), reply.language)
            await (reply.update if reply.on_private_message else reply.privately)(shown)

    @command(N_("Ask to stop the match; it takes a majority or a moderator"))
    async def stop(self, reply: Reply) -> None:
        await self.vote_to_stop(reply, self._table_here(reply))

    @routes.MY_HAND.handler
    async def my_hand(self, reply: Reply, table_id: int) -> None:
        async with self._publisher.handling(reply, table_id) as messages:
            hand = messages.hand(reply.user_id)
            if hand.contents.view.status is Status.LOBBY:
                raise NotStarted
            await hand.send(reply)

    @routes.MY_BIRTHDAYS.handler
    async def my_birthdays(self, reply: Reply, table_id: int) -> None:
        async with self._publisher.handling(reply, table_id):
            table = self._tables.get(table_id)
            started = table.state is not None
            if not table.rules.birthdays_needed:
                raise Outdated
            if started:
                mine = view(table, reply.user_id).game.birthdays
            elif table.terms.theme:
                raise NotStarted
            else:
                async with self._database.read() as session:
                    mine = await birthdays.preview(session, table, reply.user_id)
            await reply.privately(my_birthdays(mine, table.terms, reply.language, started=started))

    @READY.handler
    async def ready(self, reply: Reply, table_id: int) -> None:
        if self._tables.find(table_id) is None:  # a latecomer has followed their mention
            _ = reply.language
            raise Problem(_("This table is over. `/tournament status` shows what is next for you."))
        async with self._publisher.handling(reply, table_id) as messages:
            table = await self._tables.update(table_id, in_tournament.get_ready, reply.user_id)
            if table.status is not Status.LOBBY:
                await messages.hand(reply.user_id).send(reply)

    @routes.COME_BACK.handler
    async def come_back(self, reply: Reply, table_id: int) -> None:
        async with self._publisher.handling(reply, table_id) as messages:
            hand = messages.hand(reply.user_id)
            await self._tables.update(table_id, presence.come_back, reply.user_id)
            await (hand.redraw(reply) if reply.on_private_message else hand.send(reply))

    @routes.STOP.handler
    async def vote_to_stop(self, reply: Reply, table_id: int) -> None:
        await self._vote(reply, table_id, partial(stopping.vote, moderator=is_moderator(reply)))

    @routes.AGREE_TO_STOP.handler
    async def agree_to_stop(self, reply: Reply, table_id: int) -> None:
        await self._vote(reply, table_id, stopping.agree)

    async def _vote(self, reply: Reply, table_id: int, vote: Callable[[Table, int], Table]) -> None:
        async with self._publisher.handling(reply, table_id) as messages:
            was_overruled = messages.views.public.overruled
            table = await self._tables.update(table_id, vote, reply.user_id)
            if table.overruled and not was_overruled:
                await self._log(reply, Action.STOP)
            if table.status is not Status.CLOSED:
                holding_out = [user for user in table.present if user not in table.stop_votes]
                await self._drop_departed(reply, table_id, holding_out)
            shown = notices.voted(messages.views.public, reply.language)
            await _answer_vote(reply, messages, shown)

    @routes.PLAY_ON.handler
    async def play_on(self, reply: Reply, table_id: int) -> None:
        async with self._publisher.handling(reply, table_id) as messages:
            await self._tables.update(table_id, stopping.withdraw, reply.user_id)
            await _answer_vote(reply, messages, None)


async def _answer_vote(reply: Reply, messages: TableMessages, notice: Screen | None) -> None:
    """A button in a hand is answered with the hand."""
    if reply.on_private_message and reply.user_id in messages.views.private:
        await messages.hand(reply.user_id).redraw(reply)
    elif notice:
        await reply.privately(notice)
