"""Slash commands: translating them, and answering them through a `Reply` as clicks are."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location
from discord.utils import MISSING

from bot.discord_ui.kit.reply import Reply
from bot.discord_ui.kit.router import Handler
from bot.locales import SOURCE, language

_NAMES = (Location.command_name, Location.group_name, Location.parameter_name)
_TopLevel = TypeVar("_TopLevel", bound=app_commands.Command[Any, ..., None] | app_commands.Group)


def command(
    description: str, name: str = MISSING
) -> Callable[[Handler], app_commands.Command[Any, ..., None]]:
    """A slash command whose handler takes a `Reply` and then its options, as a button's does."""

    def register(handler: Handler) -> app_commands.Command[Any, ..., None]:
        @wraps(handler)
        async def callback(self: object, interaction: discord.Interaction, **options: Any) -> None:
            reply = Reply(interaction)
            async with reply.answering():
                with reply.interaction.client.backlog.admitting(reply):
                    await handler(self, reply, **options)

        return app_commands.command(name=name, description=description)(callback)

    return register


def server_only(top_level: _TopLevel) -> _TopLevel:
    """Offer a command or a group only in servers that have added the app.

    Discord has no such setting for a subcommand, which must refuse through `Reply.guild_id`.
    """
    top_level.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)
    top_level.allowed_contexts = app_commands.AppCommandContext(
        guild=True, dm_channel=False, private_channel=False
    )
    return top_level


class Tree(app_commands.CommandTree[Any]):
    async def on_error(
        self, interaction: discord.Interaction[Any], error: app_commands.AppCommandError, /
    ) -> None:
        """An unknown command, such as one that Discord still lists after an upgrade."""
        if interaction.type is discord.InteractionType.application_command:
            await Reply(interaction).explain(error)


class Translator(app_commands.Translator):
    """Descriptions and choices are translated. Names are the same in every language."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        _ = language(locale.value)
        return None if _.code == SOURCE or context.location in _NAMES else _(string.message)
