"""How soon a hand is redrawn: at once if its player can act on the change, and otherwise shortly.

Both rules read only the player's own view, so the timing gives no secret question away.
"""

from bot.discord_ui.games.registry import GAME_UIS
from bot.tables.view import TableView

FOLLOW_WITHIN = 5
"""Seconds that a waiting player's hand may lag, so that one edit can tell of several moves."""


def is_urgent(view: TableView, shown: TableView | None) -> bool:
    """Whether the player has a move to make, or their cards or buttons differ from those shown."""
    if shown is None or _offers_a_move(view) or _offers_a_move(shown):
        return True
    return _controls(view) != _controls(shown)


def may_lag(view: TableView) -> bool:
    """Only while a person is on turn. Computers already pause so that each move can be followed."""
    if view.asked is None:
        return False
    on_turn = view.players[view.asked]
    return on_turn.user_id is not None and not on_turn.away


def _offers_a_move(view: TableView) -> bool:
    if view.game is None or view.round_is_over or view.is_asked:
        return True
    return GAME_UIS[view.terms.game].may_declare(view.game)


def _controls(view: TableView) -> object:
    return (
        view.status,
        view.is_held,
        view.left_alone,
        view.players,
        view.question_id,
        view.game.hand,
    )
