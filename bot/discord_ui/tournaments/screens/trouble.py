"""Why a stage's threads cannot be made, and what someone in the server can do about it."""

from bot.discord_ui.kit import errors
from bot.locales import N_, Language

_CURES: dict[int | None, str] = {
    errors.NAME_BLOCKED_BY_AUTOMOD: N_(
        "⚠️ AutoMod blocks the name of a table's thread, even without the tournament's name. "
        "A manager can exempt this channel or my role from the rule, in Server Settings → AutoMod."
    ),
    errors.TOO_MANY_ACTIVE_THREADS: N_(
        "⚠️ This server has as many active threads as Discord allows, so I can't open a table. "
        "Someone with Manage Threads can make room by closing some."
    ),
}


def refused(code: int | None, _: Language) -> str | None:
    """None unless the error is one that waiting does not cure."""
    return _(_CURES[code]) if code in _CURES else None


def lacks(permissions: str, _: Language) -> str:
    return _("⚠️ I need {permissions} here to open the tables.", permissions=permissions)


def held_up(_: Language) -> str:
    return _("⚠️ Discord is holding up a table. I'll keep trying.")
