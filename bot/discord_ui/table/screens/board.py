"""The public table during a round."""

from functools import partial

from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.games.render_context import RenderContext
from bot.discord_ui.kit.screen import Divider, Screen, row, screen
from bot.discord_ui.kit.text import lines, small
from bot.discord_ui.table.screens import players
from bot.discord_ui.table.screens.buttons import my_hand_button, public_interruptions
from bot.discord_ui.table.screens.lobby import rules_button
from bot.tables.play import RECENT_EVENTS
from bot.tables.view import TableView


def board(view: TableView, context: RenderContext) -> Screen:
    return players.with_moves(partial(_board, view, context), max(RECENT_EVENTS, view.unseen))


def _board(view: TableView, context: RenderContext, moves: int) -> Screen:
    _, game = context.language, GAME_UIS[view.terms.game]
    return screen(
        lines(
            f"### {players.title(view, _)}",
            small(players.stakes(view, _)),
            game.position(view.game, context),
        ),
        players.seats(view, context),
        players.latest_moves(view, context, moves),
        Divider(),
        lines(
            players.waiting(view, context),
            players.stakes_now(view, context),
            players.absences(view, context),
        ),
        row(my_hand_button(view, _), rules_button(view, _)),
        public_interruptions(view, _),
        accent=game.accent,
    )
