"""What anyone can do: join, leave, and look at a tournament."""

from discord.utils import utcnow

from bot.discord_ui import channels
from bot.discord_ui.access import check_admitted
from bot.discord_ui.games.tournaments import WITHDRAW
from bot.discord_ui.kit.inputs import chosen_number
from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.kit.screen import Screen
from bot.discord_ui.kit.tree import command
from bot.discord_ui.tournaments import routes
from bot.discord_ui.tournaments.handlers import TournamentHandlers
from bot.discord_ui.tournaments.publisher import TournamentPublisher
from bot.discord_ui.tournaments.screens import notices
from bot.discord_ui.tournaments.screens.status import listing, status
from bot.locales import N_
from bot.storage.database import Database
from bot.tournaments import entries, store
from bot.tournaments.open_tournaments import OpenTournaments
from bot.tournaments.tournament import Tournament

LISTED_A_PAGE = 8


class PlayerHandlers(TournamentHandlers):
    def __init__(
        self, database: Database, tournaments: OpenTournaments, publisher: TournamentPublisher
    ) -> None:
        super().__init__(database, tournaments)
        self._publisher = publisher

    @routes.JOIN.handler
    async def join(self, reply: Reply, tournament_id: int) -> None:
        channel_id = (await self._named(reply, tournament_id)).venue.channel_id
        if (viewer := channels.viewer(reply.interaction)) and channel_id in viewer.hidden:
            raise Outdated  # the user once entered, but can no longer see the channel
        async with self._database.read() as session:
            await check_admitted(session, reply)
        user_id, name = reply.user_id, reply.interaction.user.display_name
        tournament = await self._tournaments.update(tournament_id, entries.join, user_id, name)
        await _answer(reply, notices.joined(tournament, user_id, reply.language))

    @command(N_("Withdraw from the tournament"))
    async def leave(self, reply: Reply) -> None:
        await self._leave(reply, await self._here(reply))

    @routes.LEAVE.handler
    async def press_leave(self, reply: Reply, tournament_id: int) -> None:
        await self._leave(reply, await self._named(reply, tournament_id))

    async def _leave(self, reply: Reply, tournament: Tournament) -> None:
        is_in = not tournament.ended_at and tournament.is_playing(reply.user_id)
        if is_in and tournament.stages:
            await reply.privately(
                notices.confirm_leaving(tournament, reply.user_id, reply.language)
            )
        else:
            await self.withdraw(reply, tournament.id)

    @WITHDRAW.handler
    async def withdraw(self, reply: Reply, tournament_id: int) -> None:
        tournament = await self._tournaments.update(tournament_id, entries.withdraw, reply.user_id)
        await _answer(reply, notices.left(tournament, reply.user_id, reply.language))

    @command(N_("Show the tournament's standings, and your table"), name="status")
    async def status_(self, reply: Reply) -> None:
        await self._show(reply, await self._here(reply, or_ended=True), None)

    @routes.MY_PLACE.handler
    async def my_place(self, reply: Reply, tournament_id: int) -> None:
        await self._show(reply, await self._named(reply, tournament_id), None)

    @routes.STANDINGS.handler
    async def turn_page(self, reply: Reply, tournament_id: int, page: int) -> None:
        await self._show(reply, await self._named(reply, tournament_id), page)

    @command(N_("Show this server's tournaments and their champions"), name="list")
    async def list_(self, reply: Reply) -> None:
        await self.list_page(reply, 0)

    @routes.LIST.handler
    async def list_page(self, reply: Reply, page: int) -> None:
        viewer, skip = channels.viewer(reply.interaction), page * LISTED_A_PAGE
        async with self._database.read() as session:
            found = await store.visible(
                session, reply.guild_id, viewer, skip=skip, take=LISTED_A_PAGE + 1
            )
        has_more = len(found) > LISTED_A_PAGE
        await _answer(reply, listing(found[:LISTED_A_PAGE], page, has_more, reply.language))

    @routes.OPEN_LISTED.handler
    async def open_listed(self, reply: Reply) -> None:
        tournament = await self._named(reply, chosen_number(reply))
        await reply.privately(self._status(reply, tournament, 0))

    async def _show(self, reply: Reply, tournament: Tournament, page: int | None) -> None:
        await _answer(reply, self._status(reply, tournament, page))

    def _status(self, reply: Reply, tournament: Tournament, page: int | None) -> Screen:
        trouble = self._publisher.trouble_of(tournament.id)
        return status(tournament, reply.user_id, page, utcnow(), reply.language, trouble=trouble)


async def _answer(reply: Reply, shown: Screen) -> None:
    await (reply.update if reply.on_private_message else reply.privately)(shown)
