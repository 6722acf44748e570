"""What a match did to a player's rating, in words."""

from bot.discord_ui.kit.text import signed
from bot.league.ratings import RatingChange
from bot.locales import Language

_WORTH_SAYING = 0.075
"""A smaller advantage changes a gain by a point or two."""


def rating_notes(rating: RatingChange, _: Language) -> list[str]:
    change = signed(rating.after - rating.before)
    notes = [_("rating {rating} ({change})", rating=rating.after, change=change)]
    if abs(rating.advantage) <= _WORTH_SAYING:
        return notes
    if rating.after_forfeit:
        return [*notes, _("after a forfeit, lists can only lower it")]
    if rating.advantage > 0:
        return [*notes, _("adjusted for their stronger list")]
    return [*notes, _("adjusted for their weaker list")]
