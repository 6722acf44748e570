"""/table kick."""

import discord
from discord import app_commands

from bot.discord_ui.kit.reply import Problem, Reply
from bot.discord_ui.kit.screen import Screen
from bot.discord_ui.kit.tree import command
from bot.discord_ui.table import routes
from bot.discord_ui.table.handlers import TableHandlers, is_moderator
from bot.discord_ui.table.screens import notices
from bot.league.mod_log import Action
from bot.locales import N_, Language
from bot.tables import endings, moderation
from bot.tables.table import Table
from bot.tables.view import view


class KickHandlers(TableHandlers):
    @command(N_("Remove a player (the host in a lobby, or Manage Messages)"))
    @app_commands.describe(user=N_("Whom to remove"))
    async def kick(self, reply: Reply, user: discord.User) -> None:
        reply.require_server()
        _, table = reply.language, self._tables.get(self._table_here(reply))
        if user.id == reply.user_id:
            raise Problem(_("To leave the table yourself, use `/table leave`."))
        if is_moderator(reply) and moderation.is_kicked(table, user.id):
            await reply.privately(notices.kicked(table.id, user.id, user.display_name, _))
            return
        after = moderation.kick(table, reply.user_id, is_moderator(reply), user.id)
        ended = endings.ending(table, after, discord.utils.utcnow())
        await reply.privately(_question(table, ended, user.id, user.display_name, _))

    @routes.KICK.handler
    async def confirm_kick(self, reply: Reply, table_id: int, user_id: int, key: int) -> None:
        async with self._publisher.handling(reply, table_id):
            seats = self._tables.get(table_id).seats
            name = next((seat.name for seat in seats if seat.user_id == user_id), None)
            name = name or await self._name_of(reply, user_id)
            by = reply.user_id, is_moderator(reply)
            try:
                await self._tables.update(table_id, moderation.kick, *by, user_id, confirmed=key)
            except endings.WouldEnd as ends:
                await reply.update(_question(ends.table, ends.table, user_id, name, reply.language))
                return
            await self._log(reply, Action.KICK, user_id, name)
            await reply.update(notices.kicked(table_id, user_id, name, reply.language))

    @routes.READMIT.handler
    async def readmit(self, reply: Reply, table_id: int, user_id: int) -> None:
        async with self._publisher.handling(reply, table_id):
            by = reply.user_id, is_moderator(reply)
            await self._tables.update(table_id, moderation.readmit, *by, user_id)
            await self._log(reply, Action.UNKICK, user_id, await self._name_of(reply, user_id))
            await reply.update(notices.readmitted(reply.language))


def _question(table: Table, ended: Table | None, user_id: int, name: str, _: Language) -> Screen:
    confirming_id = routes.KICK(table.id, user_id, endings.key(ended))
    return notices.confirm_kick(view(ended or table), confirming_id, name, _)
