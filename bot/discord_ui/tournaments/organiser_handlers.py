"""What only the organiser, or anyone else who could have been, can do."""

import discord
from discord import app_commands
from discord.utils import utcnow

from bot.discord_ui.handlers import moderators_request
from bot.discord_ui.kit.reply import Problem, Reply
from bot.discord_ui.kit.screen import screen
from bot.discord_ui.kit.text import plain
from bot.discord_ui.kit.tree import command
from bot.discord_ui.tournaments import routes
from bot.discord_ui.tournaments.handlers import TournamentHandlers, may_organise
from bot.discord_ui.tournaments.screens import notices
from bot.league.mod_log import Action, record
from bot.league.tournaments import Entry
from bot.locales import N_
from bot.tournaments import entries, schedule
from bot.tournaments.tournament import Cancellation, Tournament


class OrganiserHandlers(TournamentHandlers):
    @routes.START.handler
    async def start(self, reply: Reply, tournament_id: int) -> None:
        await self._organised(reply, tournament_id)
        await self._tournaments.update(tournament_id, schedule.start, utcnow())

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
        await reply.privately(notices.confirm_cancel(tournament, reply.language))

    @routes.CANCEL_IT.handler
    async def confirm_cancel(self, reply: Reply, tournament_id: int) -> None:
        _, tournament = reply.language, await self._organised(reply, tournament_id)
        why = Cancellation.BY_ORGANISER
        await self._tournaments.update(tournament_id, schedule.cancel, why, utcnow())
        await self._log(reply, tournament, Action.CANCEL_TOURNAMENT)
        await reply.update(screen(_("The tournament was cancelled.")))

    @command(N_("Remove a player from the tournament (its organiser, or Manage Events)"))
    @app_commands.describe(user=N_("Whom to remove"))
    async def remove(self, reply: Reply, user: discord.User) -> None:
        _, name = reply.language, user.display_name
        _check_organiser(reply, tournament := await self._here(reply))
        if (number := tournament.number_of(user.id)) is None:
            raise Problem(_("**{name}** has not joined this tournament.", name=plain(name)))
        is_removed = tournament.entrants[number].entry is Entry.REMOVED
        shown = notices.removed if is_removed else notices.confirm_removal
        await reply.privately(shown(tournament, user.id, name, _))

    @routes.REMOVE.handler
    async def confirm_removal(self, reply: Reply, tournament_id: int, user_id: int) -> None:
        await self._organised(reply, tournament_id)
        tournament = await self._tournaments.update(tournament_id, entries.remove, user_id)
        await self._log(reply, tournament, Action.REMOVE_ENTRANT, user_id)
        name = await self._name_of(reply, user_id)
        await reply.update(notices.removed(tournament, user_id, name, reply.language))

    @routes.READMIT.handler
    async def readmit(self, reply: Reply, tournament_id: int, user_id: int) -> None:
        _, tournament = reply.language, await self._organised(reply, tournament_id)
        if await self._tournaments.update(tournament_id, entries.readmit, user_id) != tournament:
            await self._log(reply, tournament, Action.READMIT_ENTRANT, user_id)
        await reply.update(screen(_("They can press Join again, from `/tournament status`.")))

    async def _organised(self, reply: Reply, tournament_id: int) -> Tournament:
        _check_organiser(reply, tournament := await self._named(reply, tournament_id))
        return tournament

    async def _log(
        self, reply: Reply, tournament: Tournament, action: Action, user_id: int | None = None
    ) -> None:
        request, where = moderators_request(reply), tournament.venue.channel_id
        async with self._database.write() as session:
            await record(session, request, action, user_id=user_id, detail=where)


def _check_organiser(reply: Reply, tournament: Tournament) -> None:
    if reply.user_id != tournament.organiser_id and not may_organise(reply):
        _ = reply.language
        raise Problem(_("Only the organiser, or someone with Manage Events, can do that."))
