"""Which screen the channel sees of a table: its lobby, its board, a result or the standings."""

import asyncio
from collections.abc import Mapping

from bot.art.charts import totals_chart
from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.games.render_context import RenderContext
from bot.discord_ui.kit.screen import Screen
from bot.discord_ui.table.screens import results
from bot.discord_ui.table.screens.board import board
from bot.discord_ui.table.screens.lobby import lobby
from bot.discord_ui.table.screens.tournament_lobby import tournament_lobby
from bot.league.ledger import RatingChange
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
