"""What Discord's gateway reports that matters to a tournament."""

import discord

from bot.discord_ui.tournaments.publisher import TournamentPublisher
from bot.tournaments.open_tournaments import OpenTournaments


class TournamentGateway:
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
