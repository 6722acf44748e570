"""What the handlers of a tournament's commands and buttons have in common."""

from datetime import timedelta

from discord.utils import utcnow

from bot.discord_ui import channels
from bot.discord_ui.handlers import Handlers, is_manager
from bot.discord_ui.kit.reply import Problem, Reply
from bot.discord_ui.kit.router import Outdated
from bot.storage.database import Database
from bot.tournaments import store
from bot.tournaments.open_tournaments import OpenTournaments
from bot.tournaments.tournament import Tournament

JUST_ENDED = timedelta(days=1)


def may_organise(reply: Reply) -> bool:
    return reply.interaction.permissions.manage_events or is_manager(reply)


class TournamentHandlers(Handlers):
    def __init__(self, database: Database, tournaments: OpenTournaments) -> None:
        super().__init__(database)
        self._tournaments = tournaments

    async def _here(self, reply: Reply, *, or_ended: bool = False) -> Tournament:
        """The tournament of this channel or this thread's parent, or else the user's only one.

        With `or_ended`, fall back to the tournament that ended last: in this channel, or recently
        with this user in it.
        """
        _, interaction = reply.language, reply.interaction
        async with self._database.read() as session:
            running = await store.running_in(session, reply.guild_id)
        channel_id = channels.parent_id(interaction.channel) or interaction.channel_id or 0
        found = [one for one in running if one.venue.channel_id == channel_id] or [
            one
            for one in running
            if one.organiser_id == reply.user_id or one.is_playing(reply.user_id)
        ]
        if or_ended and not found:
            since = utcnow() - JUST_ENDED
            async with self._database.read() as session:
                ended = await store.last_ended(
                    session, reply.guild_id, channel_id, reply.user_id, since
                )
            found = [ended] if ended else []
        if len(found) != 1:
            raise Problem(_("This channel has no tournament under way. See `/tournament list`."))
        return found[0]

    async def _named(self, reply: Reply, tournament_id: int) -> Tournament:
        """The tournament that a button names, if the user may see it. Anyone can forge an id."""
        viewer = channels.viewer(reply.interaction)
        async with self._database.read() as session:
            found = await store.visible(
                session, reply.guild_id, viewer, tournament_id=tournament_id
            )
        if not found:
            raise Outdated
        return found[0]
