"""/table kick."""

from functools import partial

import discord
from discord import app_commands

from bot.discord_ui.handlers import moderators_request
from bot.discord_ui.kit.reply import Problem, Reply
from bot.discord_ui.kit.tree import command
from bot.discord_ui.table import routes
from bot.discord_ui.table.handlers import TableHandlers, is_moderator
from bot.discord_ui.table.screens import notices
from bot.league.mod_log import Action
from bot.locales import N_
from bot.tables import moderation
from bot.tables.table import Table
from bot.tables.view import view
from bot.tournaments import entries, refereeing


class KickHandlers(TableHandlers):
    @command(N_("Remove a player (the host in a lobby, or Manage Messages)"))
    @app_commands.describe(user=N_("Whom to remove"))
    async def kick(self, reply: Reply, user: discord.User) -> None:
        _, table = reply.language, self._tables.get(self._table_here(reply))
        if user.id == reply.user_id:
            raise Problem(_("To leave the table yourself, use `/table leave`."))
        if is_moderator(reply) and moderation.is_kicked(table, user.id):
            await reply.privately(notices.kicked(table.id, user.id, user.display_name, _))
            return
        moderation.kick(table, reply.user_id, is_moderator(reply), user.id)  # only for its refusals
        if table.terms.in_tournament:
            request = moderators_request(reply)
            async with self._database.read() as session:
                await refereeing.check(session, request, refereeing.of_match(table.id))
        await reply.privately(notices.confirm_kick(view(table), user.id, user.display_name, _))

    @routes.KICK.handler
    async def confirm_kick(self, reply: Reply, table_id: int, user_id: int) -> None:
        async with self._publisher.handling(reply, table_id):
            seats = self._tables.get(table_id).seats
            name = next((seat.name for seat in seats if seat.user_id == user_id), None)
            name = name or await self._name_of(reply, user_id)
            by = reply.user_id, is_moderator(reply)
            kicked = moderation.kick(self._tables.get(table_id), *by, user_id)
            if kicked.is_undealt_final:
                await self._remove_finalist(reply, kicked, user_id)
                shown = notices.removed_from_final(name, reply.language)
            else:
                await self._step_in(reply, kicked)
                await self._tables.update(table_id, moderation.kick, *by, user_id)
                shown = notices.kicked(table_id, user_id, name, reply.language)
            await self._log(reply, Action.KICK, user_id, name)
            await reply.update(shown)

    @routes.READMIT.handler
    async def readmit(self, reply: Reply, table_id: int, user_id: int) -> None:
        async with self._publisher.handling(reply, table_id):
            by = reply.user_id, is_moderator(reply)
            await self._step_in(reply, moderation.readmit(self._tables.get(table_id), *by, user_id))
            await self._tables.update(table_id, moderation.readmit, *by, user_id)
            await self._log(reply, Action.UNKICK, user_id, await self._name_of(reply, user_id))
            await reply.update(notices.readmitted(reply.language))

    async def _remove_finalist(self, reply: Reply, table: Table, user_id: int) -> None:
        """Remove the player from the tournament, which then offers the seat to a substitute."""
        assert table.opener
        request = moderators_request(reply)
        remove = partial(entries.remove, user_id=user_id, by=request.user_id, by_name=request.name)
        async with self._database.write() as session:
            await refereeing.step_in(session, request, refereeing.of_match(table.id), remove)
        self._tables.openers[table.opener].wake(request.guild_id)

    async def _step_in(self, reply: Reply, changed: Table) -> None:
        """Refuse a change that the table allows, if the moderator plays in its tournament."""
        if changed.terms.in_tournament:
            request = moderators_request(reply)
            async with self._database.write() as session:
                await refereeing.step_in(session, request, refereeing.of_match(changed.id))
