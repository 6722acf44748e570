"""Translating the slash commands sooner, which saves about 5% of a client test's time.

At each start, discord.py asks for every text in each of its 32 locales, and the bot has an answer
in only its own languages. No public setting shortens the list, so this replaces it in discord.py's
modules. tests/discord_ui/test_sync.py fails if that changes what Discord is sent.
"""

from contextlib import contextmanager
from unittest.mock import patch

from discord import Locale

from bot.locales import SOURCE, language

TRANSLATED = [locale for locale in Locale if language(locale.value).code != SOURCE]


@contextmanager
def only_translated_locales():
    with (
        patch("discord.app_commands.commands.Locale", TRANSLATED),
        patch("discord.app_commands.transformers.Locale", TRANSLATED),
    ):
        yield
