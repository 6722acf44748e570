"""Attaching tournaments to the client and its gateway events. Install tables first."""

from functools import partial

import discord

from bot.discord_ui.client import Client
from bot.discord_ui.kit.tree import server_only
from bot.discord_ui.tournaments import refusals  # noqa: F401 - it registers their words
from bot.discord_ui.tournaments.create_handlers import CreateHandlers
from bot.discord_ui.tournaments.organiser_handlers import OrganiserHandlers
from bot.discord_ui.tournaments.player_handlers import PlayerHandlers
from bot.discord_ui.tournaments.publisher import TournamentPublisher
from bot.locales import N_
from bot.tournaments.open_tournaments import OpenTournaments


def install(client: Client) -> None:
    tournaments, publisher = client.tournaments, TournamentPublisher(client)
    client.while_running(publisher.opened)
    client.while_running(
        partial(tournaments.opened, publisher, client.jobs, client.settings.serves)
    )
    client.add_listeners(_GatewayEvents(tournaments, publisher))
    group = client.add_group("tournament", N_("An evening of matches, with a champion"))
    parts = client.database, tournaments
    client.add_handlers(
        CreateHandlers(*parts),
        PlayerHandlers(*parts, publisher),
        OrganiserHandlers(*parts, client.tables),
        under=server_only(group),
    )
    client.router.refer("tournament", to="/tournament status")


class _GatewayEvents:
    """Each method is a discord.py listener. A deleted thread is reported by its table."""

    def __init__(self, tournaments: OpenTournaments, publisher: TournamentPublisher) -> None:
        self._tournaments, self._publisher = tournaments, publisher

    async def on_raw_message_delete(self, deleted: discord.RawMessageDeleteEvent) -> None:
        self._publisher.messages_deleted({deleted.message_id})

    async def on_raw_bulk_message_delete(self, deleted: discord.RawBulkMessageDeleteEvent) -> None:
        self._publisher.messages_deleted(deleted.message_ids)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._tournaments.wake(guild.id)

    async def on_ready(self) -> None:
        self._tournaments.wake()

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._tournaments.close_gone(channel.guild.id, channel.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._tournaments.close_gone(guild.id)
