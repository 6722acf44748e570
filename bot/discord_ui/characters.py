"""The name that a birthday goes by."""

from bot.locales import Language
from bot.rules.contract import Birthday


def character_name(birthday: Birthday, _: Language) -> str:
    """A stand-in's name in the reader's language, or an entry's as typed. It is not escaped."""
    return _(birthday.name) if birthday.stand_in else birthday.name or _("(name deleted)")
