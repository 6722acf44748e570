"""A tournament's table before the deal: who is ready, and how long it waits for the rest."""

from bot.discord_ui.games import house_rules
from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.games.render_context import SEAT_MARKS, RenderContext
from bot.discord_ui.kit.screen import GREEN, RED, Button, Divider, Screen, row, screen
from bot.discord_ui.kit.text import countdown, lines, small
from bot.discord_ui.routes import READY
from bot.discord_ui.table import routes
from bot.discord_ui.table.screens.lobby import birthdays_button, rules_button
from bot.discord_ui.table.screens.players import held_note, stakes, title
from bot.locales import Language
from bot.tables.view import Player, TableView


def tournament_lobby(view: TableView, context: RenderContext) -> Screen:
    _, terms, game = context.language, view.terms, GAME_UIS[view.terms.game]
    seats = (
        f"{SEAT_MARKS[seat]} {context.names[seat]} {_readiness(player, _)}"
        for seat, player in enumerate(view.players)
    )
    no_medal = _("Anyone who makes no move in the final gets no medal.")
    withdraws = _("Missing two tables withdraws you from the tournament.")
    leave = _("Give up my seat") if terms.policy.has_substitutes else _("Sit this one out")
    return screen(
        lines(f"## {title(view, _)}", small(stakes(view, _)), game.pitch(_)),
        Divider(),
        lines(*seats),
        lines(
            f"**{game.length(terms.game_options, _).label}**",
            house_rules.described(terms.game, terms.options, _),
            _("The deal comes when everyone is ready, or {when}.", when=countdown(view.deadline))
            if view.deadline
            else held_note(_),
            small(_("The computer plays for anyone who is absent, until they press Ready.")),
            small(no_medal if terms.policy.has_substitutes else withdraws),
        ),
        row(
            Button(_("Ready"), READY(view.id), GREEN, disabled=view.is_held),
            Button(leave, routes.SIT_OUT(view.id), RED),
        ),
        row(rules_button(view, _), None if terms.theme else birthdays_button(view, _)),
        accent=game.accent,
    )


def _readiness(player: Player, _: Language) -> str:
    if player.away:
        return _("🤖 absent")
    return "✅" if player.is_ready or player.user_id is None else "⏳"
