"""Opening a table: by `start`, by Rematch or by Practice."""

import discord

from bot.computer.levels import Level
from bot.discord_ui.games import GAME_UIS
from bot.discord_ui.kit.reply import Problem, Reply
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.table.access import check_access
from bot.discord_ui.table.lobby_clicks import LobbyClicks
from bot.discord_ui.table.publisher.publisher import Publisher
from bot.discord_ui.table.screens.refusals import explained
from bot.league.servers import server_settings
from bot.rules import GAMES
from bot.storage.database import Database
from bot.tables import lobby
from bot.tables.open_tables import OpenTables
from bot.tables.refusals import ChannelTaken
from bot.tables.table import Clock, Seat, Terms, Venue


class _Taken(Problem):
    """The channel has a table already."""


class Opening:
    def __init__(
        self, tables: OpenTables, publisher: Publisher, database: Database, lobbies: LobbyClicks
    ) -> None:
        self._publisher = publisher
        self._tables = tables
        self._database = database
        self._lobbies = lobbies

    async def start(
        self,
        game: str,
        interaction: discord.Interaction,
        options: dict[str, int],
        computers: int,
        level: str,
        clock: str | None,
    ) -> None:
        reply = Reply.to(interaction)
        with explained(reply.language):
            await self._open(reply, game, options, computers, Level(level), clock)

    async def practice(self, reply: Reply, game: str) -> None:
        if game not in GAMES:
            raise Outdated
        options, computers = dict(GAME_UIS[game].practice), GAMES[game].usual_seats - 1
        await self._open(reply, game, options, computers, Level.EASY, Clock.NORMAL, at_once=True)

    async def rematch(
        self, reply: Reply, game: str, written: str, level: str, clock: str, computers: int
    ) -> None:
        try:
            pairs = (option.split("=") for option in written.split(","))
            terms = Terms(
                game, {name: int(value) for name, value in pairs}, Level(level), Clock(clock)
            )
            lobby.check(terms, computers)
        except ValueError:
            raise Outdated from None
        try:
            await self._open(reply, game, terms.options, computers, terms.level, terms.clock)
        except _Taken:
            table = self._tables.in_channel(reply.interaction.channel_id)
            if not table or table.state is not None or table.terms.game != game:
                raise
            await self._lobbies.join(reply, table.id)  # a friend pressed Rematch first

    async def _open(
        self,
        reply: Reply,
        game: str,
        options: dict[str, int],
        computers: int,
        level: Level,
        clock: str | None,
        *,
        at_once: bool = False,
    ) -> None:
        _, interaction, guild_id = reply.language, reply.interaction, reply.guild_id
        await check_access(reply)
        async with self._database.read() as session:
            server = await server_settings(session, guild_id)
        assert interaction.channel_id
        venue = Venue(
            guild_id, interaction.channel_id, server.language or _.code, server.time_zone.key
        )
        terms = Terms(game, options, level, Clock(clock or server.clock or Clock.NORMAL))
        host = Seat(reply.user_id, interaction.user.display_name)
        table = lobby.new_lobby(interaction.id, venue, terms, host, computers)
        try:
            await self._tables.open(table)
        except ChannelTaken:
            text = _("This channel already has a table: {link}", link=self._link(venue))
            raise _Taken(text) from None
        async with self._publisher.visit(reply, table.id) as messages:
            try:
                if at_once or lobby.has_nothing_to_wait_for(table):
                    await self._tables.start(table.id, reply.user_id)
            finally:
                await messages.introduce(reply)

    def _link(self, venue: Venue) -> str:
        self._tables.wake(venue.channel_id)
        messages = self._publisher.in_channel(venue.channel_id)
        board = messages.board.message if messages else None
        channel = f"https://discord.com/channels/{venue.guild_id}/{venue.channel_id}"
        return f"{channel}/{board.id}" if board else channel
