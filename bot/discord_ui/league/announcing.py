"""Posts a season's podium where the whole server can see it. A failed post is retried."""

import logging
from collections.abc import Iterator
from datetime import timedelta

import discord

from bot.discord_ui.channels import is_public, may_post_in
from bot.discord_ui.kit import errors, http
from bot.discord_ui.league.season_screens import podium_screen
from bot.league.boards import final_podiums
from bot.league.history import latest_match
from bot.league.seasons import SeasonState, note_announced
from bot.league.servers import ServerSettings, server_settings
from bot.locales import language
from bot.storage.database import Database
from bot.storage.models.league import Match, Season

log = logging.getLogger(__name__)

_CHANNELS_TO_TRY = 3
_SOON = timedelta(minutes=1)
"""Retry while Discord remembers the nonce, so that a post that did get through is not doubled."""
_LATER = timedelta(hours=1)


async def announce(database: Database, guild: discord.Guild, number: int) -> timedelta | None:
    """Post a season's podium if it is still owed. On failure, return the wait for a retry."""
    async with database.read() as session:
        season = await session.get_one(Season, (guild.id, number))
        if season.stage != SeasonState.ENDED:
            return None
        following = await session.get_one(Season, (guild.id, number + 1))
        podiums = await final_podiums(session, season)
        latest = await latest_match(session, guild.id)
        settings = await server_settings(session, guild.id)
    if podiums is None:
        return _LATER  # The recount wakes the job when it finishes, so this is only a fallback.
    posted_in = None
    if podiums:
        code = settings.language or (latest and latest.language) or guild.preferred_locale.value
        shown = podium_screen(season, podiums, following, language(code))
        for channel in list(_channels(guild, settings, latest))[:_CHANNELS_TO_TRY]:
            try:
                with http.urgent():
                    await channel.send(**shown.to_discord(), nonce=f"{guild.id}{number}")
            except errors.FAILURES as error:
                errors.report(error, f"announce season {number} (server {guild.id})")
                if errors.may_pass(error):
                    return _SOON
            else:
                posted_in = channel.id
                break
        else:
            log.warning("Season %s has no channel for its podium (server %s)", number, guild.id)
            return _LATER
    async with database.write() as session:
        await note_announced(session, season, posted_in)
    return None


def _channels(
    guild: discord.Guild, settings: ServerSettings, latest: Match | None
) -> Iterator[discord.TextChannel]:
    """The channels to try, best first.

    The announcement channel comes first. The rest are public: the latest match's channel, the
    channels for tables, the system channel, and then any other.
    """
    channel_id = (latest.parent_id or latest.channel_id) if latest else None
    played_in = guild.get_channel_or_thread(channel_id) if channel_id else None
    if isinstance(played_in, discord.Thread):
        played_in = played_in.parent
    for_tables = map(guild.get_channel, settings.table_channel_ids)
    usual = (played_in, *for_tables, guild.system_channel, *guild.text_channels)
    public = (channel for channel in usual if channel and is_public(guild, channel.id))
    chosen = guild.get_channel(settings.announcement_channel_id or 0)
    for channel in dict.fromkeys((chosen, *public)):
        if isinstance(channel, discord.TextChannel) and may_post_in(channel):
            yield channel
