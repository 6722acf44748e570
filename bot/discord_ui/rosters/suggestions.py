"""The names and dates that `/toyon roster add` suggests.

A suggestion's label is also its value, and is text that the user could have typed. Discord sends
the label instead of the value if the command was edited afterwards, and both must mean the same.
"""

from collections.abc import Iterable

from discord import Interaction, app_commands
from sqlalchemy.ext.asyncio import AsyncSession

from bot.discord_ui.characters import character_name
from bot.discord_ui.kit.labels import suggestion
from bot.discord_ui.kit.reply import server_id
from bot.discord_ui.kit.screen import MOST_CHOICES
from bot.discord_ui.kit.text import spelled_out
from bot.league import theme_search
from bot.locales import CODES, Language, language
from bot.rosters.dates import written
from bot.rosters.names import name_fault, search_key, tidy
from bot.rosters.stand_ins import STAND_INS
from bot.rules.contract import Birthday
from bot.storage.database import Database

Suggestions = list[app_commands.Choice[str]]

_MOST_BYTES = 3000
"""For the labels together. With their values and JSON's escapes, the answer stays under 8 KB."""


async def suggest_names(database: Database, interaction: Interaction, typed: str) -> Suggestions:
    typed = tidy(typed)
    async with database.read() as session:
        theme_ids = await _theme_ids(session, interaction)
        in_themes = await theme_search.names(session, theme_ids, typed, MOST_CHOICES)
    names = dict.fromkeys([*in_themes, *_figures_like(typed, language(interaction.locale.value))])
    return as_suggestions(name for name in names if name == tidy(name) and not name_fault(name))


async def suggest_dates(database: Database, interaction: Interaction, typed: str) -> Suggestions:
    """Every date that the name in the command's other option has."""
    _, name = language(interaction.locale.value), tidy(interaction.namespace.name or "")
    async with database.read() as session:
        alike = await theme_search.named(session, await _theme_ids(session, interaction), name)
    alike += [one for one in STAND_INS if search_key(name) in _keys_of(one)]
    meant = [one for one in alike if one.name == name] or alike
    dates = sorted({(one.month, one.day) for one in meant})
    # A suggestion is easily picked by accident, so none may differ from a date that is fully typed.
    if typed_date := written(typed).meanings[:1]:
        return as_suggestions(spelled_out(*date, _) for date in dates if date in typed_date)
    return as_suggestions(spelled_out(*date, _) for date in dates if _is_part_of(typed, *date))


def _is_part_of(typed: str, month: int, day: int) -> bool:
    """Whether the text is part of the date, written in digits or in any language."""
    in_digits = [f"{month:02}{mark}{day:02}" for mark in ("", "/", "-", ".")]
    in_words = [spelled_out(month, day, language(code)) for code in CODES]
    return any(search_key(typed) in search_key(form) for form in in_digits + in_words)


def as_suggestions(texts: Iterable[str]) -> Suggestions:
    """As many as Discord takes. A text that its label would have to shorten is left out."""
    choices: Suggestions = []
    size = 0
    for text in texts:
        if (choice := suggestion(text, text)).name != text:
            continue
        size += len(text.encode()) + text.count('"') + text.count("\\")
        if size > _MOST_BYTES or len(choices) == MOST_CHOICES:
            break
        choices.append(choice)
    return choices


async def _theme_ids(session: AsyncSession, interaction: Interaction) -> list[int]:
    if (guild_id := server_id(interaction)) is None:
        return []
    return await theme_search.searchable(session, guild_id, interaction.user.id)


def _figures_like(typed: str, _: Language) -> list[str]:
    """The figures whose name in any language has the typed text, named in the reader's language."""
    wanted = search_key(typed)
    found = [one for one in STAND_INS if any(wanted in key for key in _keys_of(one))]
    found.sort(key=lambda one: not any(key.startswith(wanted) for key in _keys_of(one)))
    return [character_name(one, _) for one in found]


def _keys_of(figure: Birthday) -> list[str]:
    return [search_key(character_name(figure, language(code))) for code in CODES]
