"""Commands and buttons for the organiser, and for anyone else who may organise tournaments."""

from typing import Any

import discord
from discord import app_commands, ui
from discord.utils import utcnow

from bot.discord_ui.handlers import moderators_request
from bot.discord_ui.kit.inputs import open_form, typed
from bot.discord_ui.kit.reply import Problem, Reply
from bot.discord_ui.kit.screen import Button, screen
from bot.discord_ui.kit.text import plain
from bot.discord_ui.kit.tree import command
from bot.discord_ui.tournaments import routes
from bot.discord_ui.tournaments.handlers import TournamentHandlers, may_organise
from bot.discord_ui.tournaments.screens import notices
from bot.league.mod_log import Action, record
from bot.league.servers import server_settings
from bot.locales import N_
from bot.storage.database import Database
from bot.tables import in_tournament
from bot.tables.open_tables import OpenTables
from bot.tournaments import entries, gaps, schedule
from bot.tournaments.open_tournaments import OpenTournaments
from bot.tournaments.refusals import HasEnded, HasStarted, IsNotHeld
from bot.tournaments.start_time import LONGEST_TEXT, read_start, zone_read_in
from bot.tournaments.tournament import Tournament, TournamentPhase


class OrganiserHandlers(TournamentHandlers):
    def __init__(
        self, database: Database, tournaments: OpenTournaments, tables: OpenTables
    ) -> None:
        super().__init__(database, tournaments)
        self._tables = tables

    @routes.START.handler
    async def start(self, reply: Reply, tournament_id: int) -> None:
        await self._organised(reply, tournament_id)
        await self._tournaments.update(tournament_id, schedule.start, utcnow())

    @routes.CHANGE_TIME.handler
    async def ask_for_time(self, reply: Reply, tournament_id: int) -> None:
        _, tournament = reply.language, await self._organised(reply, tournament_id)
        if tournament.phase is not TournamentPhase.SIGN_UP:
            raise HasStarted
        box: ui.TextInput[Any] = ui.TextInput(custom_id="starts", max_length=LONGEST_TEXT)
        hint = _("Type it as for the starts option: 21:00, 12/27 9pm or in 30 minutes.")
        form = ui.Modal(title=_("Change time"), custom_id=routes.NEW_TIME(tournament_id))
        form.add_item(ui.Label(text=_("When it starts"), description=hint, component=box))
        await open_form(reply, form, Button(_("Change time"), routes.CHANGE_TIME(tournament_id)))

    @routes.NEW_TIME.handler
    async def reschedule(self, reply: Reply, tournament_id: int) -> None:
        await self._organised(reply, tournament_id)
        async with self._database.read() as session:
            server = await server_settings(session, reply.guild_id)
        starts, now = typed(reply, "starts"), utcnow().astimezone(server.time_zone)
        starts_at, zone = read_start(starts, now), zone_read_in(starts, now)
        tournament = await self._tournaments.update(tournament_id, schedule.reschedule, starts_at)
        await reply.privately(notices.rescheduled(tournament, zone, now, reply.language))

    @routes.CARRY_ON.handler
    async def carry_on(self, reply: Reply, tournament_id: int) -> None:
        # The button remains after the hold ends. Then even a non-organiser is told it is over.
        if (tournament := await self._named(reply, tournament_id)).hold is None:
            raise HasEnded if tournament.ended_at else IsNotHeld
        _check_organiser(reply, tournament)
        await self._tournaments.update(tournament_id, gaps.carry_on, utcnow())

    @routes.SKIP_BREAK.handler
    async def skip_break(self, reply: Reply, tournament_id: int, stages_played: int) -> None:
        await self._organised(reply, tournament_id)
        await self._tournaments.update(tournament_id, schedule.skip_break, stages_played, utcnow())

    @routes.EXTEND_BREAK.handler
    async def extend_break(self, reply: Reply, tournament_id: int, stages_played: int) -> None:
        await self._organised(reply, tournament_id)
        await self._tournaments.update(tournament_id, schedule.extend_break, stages_played)

    @command(N_("Cancel the tournament (its organiser, or Manage Events)"))
    async def cancel(self, reply: Reply) -> None:
        _check_organiser(reply, tournament := await self._here(reply))
        self._check_may_cancel(reply, tournament)
        await reply.privately(notices.confirm_cancel(tournament, reply.language))

    @routes.CANCEL_IT.handler
    async def confirm_cancel(self, reply: Reply, tournament_id: int) -> None:
        _, tournament = reply.language, await self._organised(reply, tournament_id)
        self._check_may_cancel(reply, tournament)
        await self._tournaments.update(tournament_id, entries.cancel, *_actor(reply), utcnow())
        await self._log(reply, tournament, Action.CANCEL_TOURNAMENT)
        await reply.update(screen(_("The tournament was cancelled.")))

    @command(N_("Remove a player from the tournament (its organiser, or Manage Events)"))
    @app_commands.describe(user=N_("Whom to remove"))
    async def remove(self, reply: Reply, user: discord.User) -> None:
        _, name = reply.language, user.display_name
        _check_organiser(reply, tournament := await self._here(reply))
        entries.with_referee(tournament, *_actor(reply))  # raises if the user may not referee
        if not entries.has_entered(tournament, user.id):
            raise Problem(_("**{name}** has not joined this tournament.", name=plain(name)))
        is_removed = entries.is_removed(tournament, user.id)
        shown = notices.removed if is_removed else notices.confirm_removal
        await reply.privately(shown(tournament, user.id, name, _))

    @routes.REMOVE.handler
    async def confirm_removal(self, reply: Reply, tournament_id: int, user_id: int) -> None:
        await self._organised(reply, tournament_id)
        tournament = await self._tournaments.update(
            tournament_id, entries.remove, user_id, *_actor(reply)
        )
        await self._log(reply, tournament, Action.REMOVE_ENTRANT, user_id)
        name = await self._name_of(reply, user_id)
        await reply.update(notices.removed(tournament, user_id, name, reply.language))

    @routes.READMIT.handler
    async def readmit(self, reply: Reply, tournament_id: int, user_id: int) -> None:
        _, tournament = reply.language, await self._organised(reply, tournament_id)
        await self._tournaments.update(tournament_id, entries.readmit, user_id, *_actor(reply))
        await self._log(reply, tournament, Action.READMIT_ENTRANT, user_id)
        await reply.update(screen(_("They can press Join again, from `/tournament status`.")))

    def _check_may_cancel(self, reply: Reply, tournament: Tournament) -> None:
        for table in self._tables.in_guild(tournament.venue.guild_id):
            if table.terms.tournament_id == tournament.id:
                in_tournament.check_may_cancel(table, reply.interaction.user.id)

    async def _organised(self, reply: Reply, tournament_id: int) -> Tournament:
        _check_organiser(reply, tournament := await self._named(reply, tournament_id))
        return tournament

    async def _log(
        self, reply: Reply, tournament: Tournament, action: Action, user_id: int | None = None
    ) -> None:
        request, where = moderators_request(reply), tournament.venue.channel_id
        async with self._database.write() as session:
            await record(session, request, action, user_id=user_id, detail=where)


def _actor(reply: Reply) -> tuple[int, str]:
    return reply.user_id, reply.interaction.user.display_name


def _check_organiser(reply: Reply, tournament: Tournament) -> None:
    if reply.user_id != tournament.organiser_id and not may_organise(reply):
        _ = reply.language
        raise Problem(_("Only the organiser, or someone with Manage Events, can do that."))
