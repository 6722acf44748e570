"""What a player does about their seat, by button or by `/table`: look, leave, return and stop."""

from functools import partial

from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.kit.tree import command
from bot.discord_ui.table import routes
from bot.discord_ui.table.handlers import TableHandlers, is_moderator
from bot.discord_ui.table.screens import notices
from bot.discord_ui.table.screens.birthdays import my_birthdays
from bot.league.mod_log import Action
from bot.locales import N_
from bot.tables import birthdays, presence, stopping
from bot.tables.refusals import NotStarted
from bot.tables.table import Status
from bot.tables.view import view


class SeatHandlers(TableHandlers):
    @command(N_("Show your hand"))
    async def hand(self, reply: Reply) -> None:
        await self.my_hand(reply, self._table_here(reply))

    @command(N_("Leave the table; in a match, the computer takes your seat"))
    async def leave(self, reply: Reply) -> None:
        async with self._publisher.handling(reply, table_id := self._table_here(reply)):
            table = await self._tables.update(table_id, presence.leave, reply.user_id)
            await reply.privately(notices.left(view(table), reply.language))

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

    @routes.COME_BACK.handler
    async def come_back(self, reply: Reply, table_id: int) -> None:
        async with self._publisher.handling(reply, table_id) as messages:
            hand = messages.hand(reply.user_id)
            await self._tables.update(table_id, presence.come_back, reply.user_id)
            await (hand.redraw(reply) if reply.on_private_message else hand.send(reply))

    @routes.STOP.handler
    async def vote_to_stop(self, reply: Reply, table_id: int) -> None:
        async with self._publisher.handling(reply, table_id) as messages:
            vote = partial(stopping.vote, moderator=is_moderator(reply))
            was_overruled = messages.views.public.overruled
            table = await self._tables.update(table_id, vote, reply.user_id)
            if table.overruled and not was_overruled:
                await self._log(reply, Action.STOP)
            if table.status is not Status.CLOSED:
                holding_out = [user for user in table.present if user not in table.stop_votes]
                await self._drop_departed(reply, table_id, holding_out)
            await reply.privately(notices.voted(messages.views.public, reply.language))

    @routes.PLAY_ON.handler
    async def play_on(self, reply: Reply, table_id: int) -> None:
        await self._change(reply, table_id, stopping.withdraw)
