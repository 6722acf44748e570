"""Why a stage's threads cannot be made, and what someone in the server can do about it."""

from bot.locales import Language


def lacks(permissions: str, _: Language) -> str:
    return _("⚠️ I need {permissions} here to open the tables.", permissions=permissions)


def held_up(_: Language) -> str:
    return _("⚠️ Discord is holding up a table. I'll keep trying.")
