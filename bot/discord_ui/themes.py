"""Naming themes, and letting someone choose one: by typing, or from a menu."""

from collections.abc import Sequence
from functools import cache

from discord import Interaction, app_commands

from bot.discord_ui.kit.labels import suggestion
from bot.discord_ui.kit.reply import Problem, server_id
from bot.discord_ui.kit.router import Outdated
from bot.discord_ui.kit.screen import MOST_CHOICES, Choice
from bot.discord_ui.kit.text import clip, plain
from bot.league.themes import FIGURES, Theme, all_themes
from bot.locales import CODES, Language, language
from bot.rosters.limits import THEME_NAME_LENGTH
from bot.rosters.lookalikes import appearances, appearances_with_any_number, look_alike
from bot.rosters.names import is_blank, search_key
from bot.storage.database import Database

MARK = "📚"
OWN_LISTS = Theme(-1, "", 0)
"""Stands for "no theme" in a list of themes to choose from."""
A_PAGE = 12
"""Themes in one menu. With the longest names, more would not fit in a lobby's message."""

_NUMBER = " (#{})"
_SUGGESTED = "theme:"
"""Starts the value of an autocomplete choice, so that an id is not mistaken for a name like 86."""


def theme_name(theme: Theme, _: Language) -> str:
    """The name to show, not yet escaped.

    A theme whose name is hidden, erased or blank goes by its number. A theme whose name looks
    like that of an older or a built-in theme has its number added.
    """
    if theme.id == OWN_LISTS.id:
        return _("Everyone's own list")
    if theme.id == FIGURES.id:
        return _("Historical figures")
    if is_blank(theme.name):
        return _("Theme {n}", n=theme.id)
    if theme.is_lookalike or appearances(theme.name) & _built_in_appearances():
        number = _NUMBER.format(theme.id)
        return clip(theme.name, THEME_NAME_LENGTH - len(number)) + number
    return theme.name


def theme_title(theme: Theme, _: Language) -> str:
    return f"{MARK} **{plain(theme_name(theme, _))}**"


def theme_choices(themes: Sequence[Theme], chosen: Theme | None, _: Language) -> tuple[Choice, ...]:
    return tuple(
        Choice(theme_name(theme, _), str(theme.id), chosen=theme == chosen) for theme in themes
    )


def chosen_id(values: Sequence[str]) -> int | None:
    """The id of the theme picked from a menu of `theme_choices`, or None for players' own lists."""
    try:
        (theme_id,) = map(int, values)
    except ValueError:
        raise Outdated from None
    return None if theme_id == OWN_LISTS.id else theme_id


def lookalike_of(themes: Sequence[Theme], name: str) -> Theme | None:
    """The theme that the name could be mistaken for, by a reader of any language."""
    for theme in themes:
        # A hidden name counts too, because a moderator may show it again.
        hidden = [] if theme.name == theme.typed_name else [theme.typed_name]
        if any(look_alike(name, known) for known in (*_shown_names(theme), *hidden)):
            return theme
    return None


def looks_numbered(name: str) -> bool:
    """Whether it looks like a label that `theme_name` makes from a theme's number.

    Any number counts, because a theme that has no such label today may be given one later.
    """
    keys = appearances_with_any_number(name)
    endings = tuple(appearances_with_any_number(_NUMBER.format(1)))
    nameless = map(appearances_with_any_number, _shown_names(Theme(1, "", 0)))
    return any(key.endswith(endings) for key in keys) or any(keys & label for label in nameless)


def typed_theme(themes: Sequence[Theme], typed: str, _: Language) -> Theme:
    """The theme that an option means: a suggestion, a whole name, or a part of only one name."""
    found = [theme for theme in themes if typed == f"{_SUGGESTED}{theme.id}"]
    found += [theme for theme in themes if _goes_by(theme, typed)]
    found = found[:1] or _resembling(themes, typed, _)
    if len(found) == 1:
        return found[0]
    shown = plain(clip(typed, THEME_NAME_LENGTH))
    if found:
        raise Problem(_("Several themes match “{name}”. Pick one of the suggestions.", name=shown))
    raise Problem(_("This server has no theme “{name}”. See `/toyon theme list`.", name=shown))


async def suggest_themes(
    database: Database, interaction: Interaction, typed: str, *, own_lists: bool = False
) -> list[app_commands.Choice[str]]:
    _ = language(interaction.locale.value)
    themes = [FIGURES] if own_lists else []  # a solo match can deal the built-in theme
    if guild_id := server_id(interaction):
        async with database.read() as session:
            themes = await all_themes(session, guild_id)
    found = _resembling([OWN_LISTS, *themes] if own_lists else themes, typed, _)
    return [
        suggestion(theme_name(theme, _), f"{_SUGGESTED}{theme.id}")
        for theme in found[:MOST_CHOICES]
    ]


def _resembling(themes: Sequence[Theme], typed: str, _: Language) -> list[Theme]:
    return [
        theme
        for theme in themes
        if search_key(typed) in search_key(theme_name(theme, _))
        or (theme.name and look_alike(typed, theme.name))
        or look_alike(typed, theme_name(theme, _))
    ]


def _goes_by(theme: Theme, name: str) -> bool:
    """Whether the theme has this name in any language, as users pass names on to one another."""
    return search_key(name) in map(
        search_key, filter(None, (theme.typed_name, *_shown_names(theme)))
    )


def _shown_names(theme: Theme) -> set[str]:
    return {theme_name(theme, language(code)) for code in CODES}


@cache
def _built_in_appearances() -> frozenset[str]:
    names = _shown_names(FIGURES) | _shown_names(OWN_LISTS)
    return frozenset(key for name in names for key in appearances(name))
