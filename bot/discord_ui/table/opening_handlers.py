"""Opening a table: by `start`, by Rematch or by Practice."""

from dataclasses import replace

from bot.computer.levels import Level
from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.kit.reply import Problem, Reply
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.routes import PRACTICE
from bot.discord_ui.table import routes
from bot.discord_ui.table.access import check_access
from bot.discord_ui.table.handlers import TableHandlers
from bot.league.history import past_match
from bot.league.servers import server_settings
from bot.rules import GAMES
from bot.tables import lobby
from bot.tables.refusals import ChannelTaken
from bot.tables.table import Clock, Seat, Terms, Venue


class _Taken(Problem):
    """The channel has a table already."""


class OpeningHandlers(TableHandlers):
    async def start(
        self,
        game: str,
        reply: Reply,
        options: dict[str, int],
        computers: int,
        level: str,
        clock: str | None,
    ) -> None:
        await self._open(reply, Terms(game, options, Level(level)), computers, clock)

    @PRACTICE.handler
    async def practice(self, reply: Reply, game: str) -> None:
        if game not in GAMES:
            raise Outdated
        terms = Terms(game, dict(GAME_UIS[game].practice), Level.EASY)
        await self._open(reply, terms, GAMES[game].usual_seats - 1, Clock.NORMAL, at_once=True)

    @routes.REMATCH.handler
    async def rematch(self, reply: Reply, match_id: int) -> None:
        async with self._database.read() as session:
            result = await past_match(session, reply.guild_id, match_id)
        if not (result and (match := result.match).computer_level):
            raise Outdated
        terms = Terms(match.game, match.options, Level(match.computer_level))
        computers = sum(seat.user_id is None for seat in result.seats)
        await self._again(reply, terms, computers, match.clock)

    @routes.NEW_LOBBY.handler
    async def new_lobby(
        self, reply: Reply, game: str, written: str, level: str, clock: str, computers: int
    ) -> None:
        try:
            pairs = (option.split("=") for option in written.split(","))
            terms = Terms(game, {name: int(n) for name, n in pairs}, Level(level), Clock(clock))
        except ValueError:
            raise Outdated from None
        await self._again(reply, terms, computers, terms.clock)

    async def _again(self, reply: Reply, terms: Terms, computers: int, clock: str | None) -> None:
        try:
            await self._open(reply, terms, computers, clock)
        except _Taken:
            table = self._tables.in_channel(reply.interaction.channel_id)
            if not table or table.state is not None or table.terms.game != terms.game:
                raise
            await self._join(reply, table.id)  # a friend pressed the button first

    async def _open(
        self, reply: Reply, terms: Terms, computers: int, clock: str | None, at_once: bool = False
    ) -> None:
        """Without a `clock`, the server's is used."""
        _, interaction, guild_id = reply.language, reply.interaction, reply.guild_id
        await check_access(reply)
        async with self._database.read() as session:
            server = await server_settings(session, guild_id)
        assert interaction.channel_id
        venue = Venue(
            guild_id, interaction.channel_id, server.language or _.code, server.time_zone.key
        )
        terms = replace(terms, clock=Clock(clock or server.clock or Clock.NORMAL))
        host = Seat(reply.user_id, interaction.user.display_name)
        try:
            table = lobby.new_lobby(interaction.id, venue, terms, [host], computers)
        except ValueError:
            raise Outdated from None
        with self._publisher.holding_back(table.id):
            try:
                await self._tables.open(table)
            except ChannelTaken:
                text = _("This channel already has a table: {link}", link=self._link(venue))
                raise _Taken(text) from None
            async with self._publisher.handling(reply, table.id) as messages:
                try:
                    if at_once or lobby.has_nothing_to_wait_for(table):
                        await self._tables.start(table.id, reply.user_id)
                finally:
                    await messages.post_first(reply)

    def _link(self, venue: Venue) -> str:
        self._tables.wake(venue.channel_id)
        messages = self._publisher.in_channel(venue.channel_id)
        board = messages.board.message if messages else None
        channel = f"https://discord.com/channels/{venue.guild_id}/{venue.channel_id}"
        return f"{channel}/{board.id}" if board else channel
