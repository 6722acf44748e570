"""Why a seat was placed last, in words."""

from bot.league.results import Forfeit
from bot.locales import N_, Language

_REASONS = {
    Forfeit.AWAY: N_("placed last: away at the end"),
    Forfeit.WALKED_OUT: N_("placed last: left, and play did not go on with them"),
    Forfeit.MISSED_TURNS: N_("placed last: the computer played most of their turns"),
    Forfeit.GAVE_UP: N_("placed last: gave up"),
    Forfeit.KICKED: N_("placed last: removed by a moderator"),
    Forfeit.REMOVED: N_("removed from the tournament, and not rated"),
    Forfeit.NOT_TAKEN: N_("did not take the offered seat, and not rated"),
}


def forfeit_text(reason: str | None, _: Language) -> str:
    """`reason` is None for a match that was stored before reasons were recorded."""
    return _(_REASONS[Forfeit(reason)]) if reason else _("placed last for being away")
