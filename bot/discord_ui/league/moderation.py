"""The handlers of `/mod`: excluding and restoring members, hiding names, and the log."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.discord_ui.client import Client
from bot.discord_ui.handlers import Handlers, moderators_request
from bot.discord_ui.kit.reply import Problem, Reply
from bot.discord_ui.kit.screen import row, screen
from bot.discord_ui.kit.text import plain
from bot.discord_ui.kit.tree import command
from bot.discord_ui.league import moderation_screens as screens
from bot.discord_ui.league.access import managed_guild
from bot.discord_ui.league.excluded_themes import offer_button
from bot.discord_ui.league.scheduler import LeagueScheduler
from bot.discord_ui.routes import CANCEL
from bot.league import mod_log, moderation
from bot.league.members import has_names_hidden, members
from bot.league.themes import made_by
from bot.locales import N_
from bot.tables import lobby
from bot.tables.hidden_names import set_names_hidden
from bot.tables.refusals import AlreadyStarted, NoTable, NotSeated, RunByTournament
from bot.tournaments import refereeing

_A_PAGE = 10


class ModerationHandlers(Handlers):
    def __init__(self, client: Client, scheduler: LeagueScheduler) -> None:
        super().__init__(client.database)
        self._tables, self._tournaments = client.tables, client.tournaments
        self._scheduler = scheduler

    @command(N_("Take a member off the boards and out of new tables"))
    @app_commands.describe(user=N_("Whom to exclude"))
    async def exclude(self, reply: Reply, user: discord.User) -> None:
        _, guild_id = reply.language, managed_guild(reply)
        async with self._database.read() as session:
            is_excluded = await moderation.exclusion_of(session, guild_id, user.id)
            made = len(await made_by(session, guild_id, user.id))
        if is_excluded:
            already = _("They are excluded already. `/mod restore` undoes that.")
            await reply.privately(screen(already, row(offer_button(user.id, made, _))))
            return
        async with self._database.read() as session:
            request = moderators_request(reply)
            is_barred = await refereeing.check(session, request, refereeing.of_player(user.id))
        await reply.privately(
            screens.confirm_exclude(user.id, user.display_name, _, bars_moderator=is_barred)
        )

    @screens.EXCLUDE.handler
    async def confirm_exclude(self, reply: Reply, user_id: int) -> None:
        _, guild_id = reply.language, managed_guild(reply)
        request, name = moderators_request(reply), await self._name_of(reply, user_id)
        async with self._database.write() as session:
            await refereeing.step_in(session, request, refereeing.of_player(user_id))
            await moderation.set_excluded(session, request, user_id, name, True)
            made = len(await made_by(session, guild_id, user_id))
        self._scheduler.wake()
        self._tournaments.wake(guild_id)
        for table in self._tables.in_guild(guild_id):
            with suppress(AlreadyStarted, NotSeated, NoTable, RunByTournament):
                await self._tables.update(table.id, lobby.leave, user_id)
        done = _("**{name}** is excluded. `/mod restore` undoes this.", name=plain(name))
        await reply.update(screen(done, row(offer_button(user_id, made, _))))

    @command(N_("Undo a member's exclusion"))
    @app_commands.describe(user=N_("Whom to restore"))
    async def restore(self, reply: Reply, user: discord.User) -> None:
        managed_guild(reply)
        _, request, name = reply.language, moderators_request(reply), user.display_name
        async with self._database.write() as session:
            changed = await moderation.set_excluded(session, request, user.id, name, False)
        if not changed:
            raise Problem(_("**{name}** is not excluded.", name=plain(name)))
        self._scheduler.wake()
        await reply.privately(
            _("**{name}** is back on this season's boards, and can play again.", name=plain(name))
        )

    @command(N_("Show a member's characters as dates alone, or undo that"), name="hide-names")
    @app_commands.describe(user=N_("Whose characters"))
    async def hide_names(self, reply: Reply, user: discord.User) -> None:
        async with self._database.read() as session:
            hidden = await has_names_hidden(session, managed_guild(reply), user.id)
        await reply.privately(
            screens.confirm_names(user.id, user.display_name, hidden, reply.language)
        )

    @screens.HIDE_NAMES.handler
    async def confirm_names(self, reply: Reply, user_id: int, hide: int) -> None:
        _, guild_id, hidden = reply.language, managed_guild(reply), bool(hide)
        request, name = moderators_request(reply), await self._name_of(reply, user_id)
        async with self._database.write() as session:
            await moderation.set_names_hidden(session, request, user_id, name, hidden)
        for table in self._tables.in_guild(guild_id):
            with suppress(NoTable):
                await self._tables.update(table.id, set_names_hidden, user_id, hidden)
        if hidden:
            done = _("Others now see the characters of **{name}** as dates.", name=plain(name))
        else:
            done = _("Others see the character names of **{name}** again.", name=plain(name))
        await reply.update(screen(done))

    @command(N_("See what moderators have done"))
    async def log(self, reply: Reply) -> None:
        await self.show_log(reply, 0)

    @screens.LOG.handler
    async def show_log(self, reply: Reply, page: int) -> None:
        guild_id = managed_guild(reply)
        async with self._database.read() as session:
            entries = await mod_log.entries(session, guild_id, page * _A_PAGE, _A_PAGE + 1)
            named = (user for entry in entries for user in (entry.moderator_id, entry.user_id))
            known = await members(session, guild_id, named)
        has_more = len(entries) > _A_PAGE
        await reply.update(
            screens.log_screen(entries[:_A_PAGE], known, page, has_more, reply.language)
        )

    @CANCEL.handler
    async def cancel(self, reply: Reply) -> None:
        _ = reply.language
        await reply.update(screen(_("Nothing was changed.")))
