"""The name that a birthday goes by."""

from bot.discord_ui.kit.text import spelled_out
from bot.locales import Language
from bot.rules.contract import Birthday


def character_name(birthday: Birthday, _: Language) -> str:
    """A stand-in's name in the reader's language, or an entry's as typed. It is not escaped.

    A birthday whose name has been deleted or hidden is named by its date.
    """
    if birthday.stand_in:
        return _(birthday.name)
    return birthday.name or spelled_out(birthday.month, birthday.day, _)
