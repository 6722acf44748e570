"""What the handlers of a tournament's commands and buttons have in common."""

from bot.discord_ui import channels
from bot.discord_ui.handlers import Handlers, is_manager
from bot.discord_ui.kit.reply import Problem, Reply
from bot.discord_ui.kit.router import Outdated
from bot.storage.database import Database
from bot.tournaments import store
from bot.tournaments.open_tournaments import OpenTournaments
from bot.tournaments.tournament import Tournament


def may_organise(reply: Reply) -> bool:
    return reply.interaction.permissions.manage_events or is_manager(reply)


class TournamentHandlers(Handlers):
    def __init__(self, database: Database, tournaments: OpenTournaments) -> None:
        super().__init__(database)
        self._tournaments = tournaments

    async def _here(self, reply: Reply) -> Tournament:
        """The one of this channel or this thread's or, failing that, the user's only one."""
        _, interaction = reply.language, reply.interaction
        async with self._database.read() as session:
            running = await store.running_in(session, reply.guild_id)
        channel_id = channels.parent_id(interaction.channel) or interaction.channel_id
        found = [one for one in running if one.venue.channel_id == channel_id] or [
            one
            for one in running
            if one.organiser_id == reply.user_id or one.number_of(reply.user_id) in one.playing
        ]
        if len(found) != 1:
            raise Problem(_("This channel has no tournament under way. See `/tournament list`."))
        return found[0]

    async def _named(self, reply: Reply, tournament_id: int) -> Tournament:
        """The one that a button names, if the user may see it. Anyone can forge an id."""
        viewer = channels.viewer(reply.interaction)
        async with self._database.read() as session:
            found = await store.visible(
                session, reply.guild_id, viewer, tournament_id=tournament_id
            )
        if not found:
            raise Outdated
        return found[0]
