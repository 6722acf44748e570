"""Asking Discord about members. The bot has no cache of them, which needs a privileged intent."""

from collections.abc import Iterable

import discord

from bot.discord_ui.client import Client
from bot.discord_ui.kit import errors, http
from bot.discord_ui.kit.rate_limit import Urgency

MOST_AT_ONCE = 100


async def look_up(guild: discord.Guild, user_ids: list[int]) -> dict[int, discord.Member]:
    """Those of at most `MOST_AT_ONCE` users who are in the server, in one gateway request.

    Asking for members by id needs no privileged intent.
    """
    found = await guild.query_members(user_ids=user_ids, limit=MOST_AT_ONCE, cache=False)
    return {member.id: member for member in found}


async def is_in_thread(client: Client, thread: discord.Thread, user_id: int) -> bool:
    try:
        async with client.rate_limit.spending(Urgency.PING):
            with http.urgent():
                await thread.fetch_member(user_id)
    except discord.NotFound:
        return False
    return True


async def departed(client: Client, guild_id: int, user_ids: Iterable[int]) -> list[int]:
    """Which of these users have left the server. If a look-up fails, the user counts as present."""
    return [user_id for user_id in user_ids if await _has_left(client, guild_id, user_id)]


async def _has_left(client: Client, guild_id: int, user_id: int) -> bool:
    try:
        async with client.rate_limit.spending(Urgency.PING):
            with http.urgent():
                # Just after a restart, the gateway has yet to send the server.
                guild = client.get_guild(guild_id) or await client.fetch_guild(guild_id)
                await guild.fetch_member(user_id)
    except errors.FAILURES as error:
        if errors.code_of(error) == errors.UNKNOWN_MEMBER:
            return True
        errors.report(error, f"look up a member (server {guild_id})")
    return False
