"""Sending the slash commands to Discord, only when they differ from those that Discord has."""

import logging
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.background import Background
from bot.discord_ui.kit import errors, raw_requests

log = logging.getLogger(__name__)

# The fields that the bot sets on a command, an option or a choice. Discord adds others, such as
# ids.
_FIELDS = (
    *("type", "name", "name_localizations", "description", "description_localizations"),
    *("contexts", "integration_types", "default_member_permissions", "nsfw"),
    *("options", "required", "autocomplete", "choices", "value", "channel_types"),
    *("min_value", "max_value", "min_length", "max_length"),
)


def users_may_install(client: discord.Client) -> bool:
    """Whether User Install was ticked in the developer portal when the client logged in."""
    assert client.application
    return client.application.user_integration_config is not None


@asynccontextmanager
async def commands_synced(tree: app_commands.CommandTree[Any]) -> AsyncIterator[None]:
    # Discord refuses every command if one of them names an installation type that is switched off.
    for_users = users_may_install(tree.client)
    tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=for_users)
    tree.allowed_contexts = app_commands.AppCommandContext(
        guild=True, dm_channel=True, private_channel=for_users
    )
    background = Background()
    try:
        await _sync(tree, background)
        yield
    finally:
        await background.close(grace=0)


async def _sync(tree: app_commands.CommandTree[Any], background: Background) -> None:
    """Send the commands if they have changed.

    A rate limit is waited out. After any other failure, the bot's next start tries again.
    """
    assert tree.translator
    ours = [
        await command.get_translated_payload(tree, tree.translator)
        for command in tree.get_commands()
    ]
    try:
        if not same_commands(ours, await raw_requests.registered_commands(tree.client)):
            await tree.sync()
            log.info("The slash commands have changed, and Discord now has them")
    except app_commands.CommandSyncFailure:
        raise  # a command is malformed, which no later start would cure
    except errors.FAILURES as error:
        errors.report(error, "bring the slash commands up to date")
        if isinstance(error, discord.RateLimited):
            background.later(error.retry_after, partial(_sync, tree, background))


def same_commands(ours: Iterable[Mapping[str, Any]], theirs: Iterable[Mapping[str, Any]]) -> bool:
    return {c["name"]: _comparable(c) for c in ours} == {c["name"]: _comparable(c) for c in theirs}


def _comparable(payload: Mapping[str, Any]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for name in _FIELDS:
        value = payload.get(name)
        if value is False or value in (None, [], {}):
            continue  # Discord leaves out whatever has its default
        if name in ("options", "choices"):
            value = [_comparable(part) for part in value]
        elif name == "default_member_permissions":
            value = str(value)
        elif isinstance(value, list):
            value = sorted(value)
        fields[name] = value
    return fields
