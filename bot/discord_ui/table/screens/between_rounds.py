"""A player's hand once a round is over: the result, and Next round."""

from collections.abc import Sequence

from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.games.render_context import RenderContext
from bot.discord_ui.kit.screen import GREEN, Button, Screen, row, screen
from bot.discord_ui.kit.text import lines, small
from bot.discord_ui.table import routes
from bot.discord_ui.table.screens import players
from bot.discord_ui.table.screens.buttons import own_interruptions, refresh_button
from bot.discord_ui.table.screens.lobby import rules_button
from bot.tables.table import Status
from bot.tables.view import TableView


def between_rounds(view: TableView, context: RenderContext, notes: Sequence[str]) -> Screen:
    _ = context.language
    if view.status is Status.CLOSED:
        return screen(_("The match is over."), framed=False)
    asks = view.status is Status.PLAYING and view.awaits_viewer
    onward = Button(_("Next round"), routes.NEXT_ROUND(view.id, len(view.points)), GREEN)
    return screen(
        lines(
            small(players.title(view, _)),
            GAME_UIS[view.terms.game].result(view.game, context, False),
            players.waiting(view, context) or small(_next_deal(view, context)),
            players.stakes_now(view, context),
            *notes,
        ),
        row(onward if asks else None, *own_interruptions(view, _)),
        row(refresh_button(view, _), rules_button(view, _)),
        framed=False,
    )


def _next_deal(view: TableView, context: RenderContext) -> str | None:
    _, people = context.language, [(n, p) for n, p in enumerate(view.players) if p.user_id]
    unready = [context.names[seat] for seat, p in people if not (p.is_ready or p.away)]
    if len(people) == 1 or not unready:
        return None
    return _(
        "The deal comes in a moment, or as soon as these are ready: {names}",
        names=_(", ").join(unready),
    )
