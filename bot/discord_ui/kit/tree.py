"""Slash commands: their translations, and the same care for answers that clicks get."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.discord_ui.kit.reply import Reply
from bot.locales import SOURCE, language

_NAMES = (Location.command_name, Location.group_name, Location.parameter_name)


class Tree(app_commands.CommandTree[Any]):
    async def _call(self, interaction: discord.Interaction[Any]) -> None:
        # Left to discord.py, a polite refusal would reach `on_error`, which is for real errors.
        is_slash = interaction.type is discord.InteractionType.application_command
        if is_slash and isinstance(command := interaction.command, app_commands.Command):
            async with Reply.to(interaction).answering():
                await command._invoke_with_namespace(interaction, interaction.namespace)
        else:
            await super()._call(interaction)

    async def on_error(
        self, interaction: discord.Interaction[Any], error: app_commands.AppCommandError, /
    ) -> None:
        """An unknown command, such as one that Discord still lists after an upgrade."""
        if interaction.type is discord.InteractionType.application_command:
            await Reply.to(interaction).explain(error)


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
