"""Which redraws of a hand come first. The others are put off while the process is behind.

The rule reads only the player's own view, so the timing gives no secret question away.
"""

from dataclasses import fields
from operator import attrgetter

from bot.discord_ui.games.registry import GAME_UIS
from bot.tables.view import TableView

_NEWS = {"game", "asked", "deadline", "recent", "public_event_count", "time_outs", "unseen"}
"""The fields of a view that another player's move changes. A change to any other is urgent."""
_all_but_news = attrgetter(*(one.name for one in fields(TableView) if one.name not in _NEWS))


def is_urgent(view: TableView, shown: TableView | None) -> bool:
    """Whether the player has a move to make, or their own cards or buttons may have changed."""
    if shown is None or _offers_a_move(view) or _offers_a_move(shown):
        return True
    return view.game.hand != shown.game.hand or _all_but_news(view) != _all_but_news(shown)


def _offers_a_move(view: TableView) -> bool:
    if view.game is None or view.round_is_over or view.is_asked:
        return True
    return GAME_UIS[view.terms.game].may_declare(view.game)
