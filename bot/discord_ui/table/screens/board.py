"""The public table during a round."""

from functools import partial

from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.games.render_context import RenderContext
from bot.discord_ui.kit.screen import BLURPLE, GREEN, RED, Button, Divider, Row, Screen, row, screen
from bot.discord_ui.kit.text import lines, small
from bot.discord_ui.table import routes
from bot.discord_ui.table.screens import players
from bot.discord_ui.table.screens.lobby import rules_button
from bot.locales import Language
from bot.tables.play import RECENT_EVENTS
from bot.tables.table import Status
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
            players.stop_votes(view, context),
            players.absences(view, context),
        ),
        row(my_hand_button(view, _), rules_button(view, _)),
        interruptions(view, _),
        accent=game.accent,
    )


def interruptions(view: TableView, _: Language) -> Row | None:
    """The buttons for a pause, an empty seat or a vote to stop. Usually there are none."""
    if view.status is Status.STOPPING:
        return row(
            Button(_("Agree"), routes.STOP(view.id), GREEN),
            Button(_("Don't rank it"), routes.PLAY_ON(view.id)),
        )
    voting = any(player.wants_to_stop for player in view.players)
    return row(
        come_back_button(view, _, away=any(p.away and not p.kicked for p in view.players)),
        Button(_("Stop the match"), routes.STOP(view.id), RED) if voting else None,
        Button(_("Withdraw my vote"), routes.PLAY_ON(view.id)) if voting else None,
    )


def come_back_button(view: TableView, _: Language, *, away: bool) -> Button | None:
    if view.status is Status.PAUSED:
        return Button(_("Resume"), routes.COME_BACK(view.id), GREEN)
    if away and view.status is Status.PLAYING:
        return Button(_("Take my seat back"), routes.COME_BACK(view.id), GREEN)
    return None


def my_hand_button(view: TableView, _: Language) -> Button:
    return Button(_("My hand"), routes.MY_HAND(view.id), BLURPLE)
