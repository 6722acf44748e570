"""A table's public message: the board during a round, or else a lobby, result or standings."""

import asyncio
from collections.abc import Mapping
from functools import partial

from bot.art.charts import totals_chart
from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.games.render_context import RenderContext
from bot.discord_ui.kit.screen import Divider, Screen, row, screen
from bot.discord_ui.kit.text import lines, small
from bot.discord_ui.table.screens import players, results
from bot.discord_ui.table.screens.buttons import my_hand_button, public_seat_buttons
from bot.discord_ui.table.screens.lobby import lobby, rules_button
from bot.discord_ui.table.screens.tournament_lobby import tournament_lobby
from bot.league.ledger import RatingChange
from bot.tables.play import RECENT_EVENTS
from bot.tables.table import Status
from bot.tables.view import TableView


async def public_screen(
    view: TableView,
    context: RenderContext,
    ratings: Mapping[int, RatingChange],
    *,
    may_attach: bool,
) -> Screen:
    if view.status is Status.CLOSED:
        charted = may_attach and len(view.points) > 1
        chart = await asyncio.to_thread(totals_chart, view.points) if charted else None
        return results.closed(view, context, ratings, chart)
    if view.round_is_over:
        paint = GAME_UIS[view.terms.game].picture
        picture = await asyncio.to_thread(paint, view.game) if may_attach else None
        return results.round_result(view, context, picture)
    if view.game:
        return board(view, context)
    return (lobby if view.terms.policy.has_host else tournament_lobby)(view, context)


def board(view: TableView, context: RenderContext) -> Screen:
    return players.with_moves(partial(_board, view), max(RECENT_EVENTS, view.unseen), context)


def _board(view: TableView, moves: int, context: RenderContext) -> Screen:
    _, game = context.language, GAME_UIS[view.terms.game]
    return screen(
        lines(
            f"### {players.title(view, _)}",
            small(players.stakes(view, _)),
            game.position(view.game, context),
        ),
        lines(*players.seats(view, context), players.reversal(view, _)),
        players.latest_moves(view, context, moves),
        Divider(),
        lines(
            players.waiting(view, context),
            players.ending_notes(view, context),
            players.absences(view, context),
        ),
        row(my_hand_button(view, _), rules_button(view, _)),
        public_seat_buttons(view, _),
        accent=game.accent,
    )
