"""The mention for whoever a table is waiting for."""

from collections.abc import Sequence

from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.kit.screen import GREEN, RED, Button, Screen, row, screen
from bot.discord_ui.kit.text import lines
from bot.discord_ui.table import routes
from bot.discord_ui.table.screens.buttons import my_hand_button
from bot.discord_ui.table.screens.changed_terms import changes, deadline, offer_code
from bot.locales import N_, Language
from bot.tables.table import Status
from bot.tables.view import TableView

_TURN = N_("{users}, it's your turn in {game} (<#{channel_id}>).")
_REMINDER = N_("{users}, you have an hour left for your turn in {game} (<#{channel_id}>).")
_STOPPED = N_("{users}, {game} was stopped (<#{channel_id}>). Say whether it should be ranked.")
_CHANGED = N_("{users}, the terms of {game} have changed (<#{channel_id}>).")
_CHANGED_BACK = N_("{users}, the terms of {game} are back to what you accepted (<#{channel_id}>).")


def ping(view: TableView, user_ids: Sequence[int], _: Language, *, reminds: bool) -> Screen:
    if view.status is Status.LOBBY:
        return _about_terms(view, user_ids, _)
    text = _STOPPED if view.status is Status.STOPPING else _REMINDER if reminds else _TURN
    return screen(_addressed(text, view, user_ids, _), row(my_hand_button(view, _)), pings=user_ids)


def _about_terms(view: TableView, user_ids: Sequence[int], _: Language) -> Screen:
    if not any(player.agreed_to for player in view.players):
        return screen(_addressed(_CHANGED_BACK, view, user_ids, _), pings=user_ids)
    return screen(
        lines(_addressed(_CHANGED, view, user_ids, _), changes(view, _), deadline(view, _)),
        row(
            Button(
                _("Accept"), routes.ACCEPT(view.id, offer_code(view.terms.game, view.offer)), GREEN
            ),
            Button(_("Leave"), routes.LEAVE(view.id), RED),
        ),
        pings=user_ids,
    )


def _addressed(text: str, view: TableView, user_ids: Sequence[int], _: Language) -> str:
    return _(
        text,
        users=" ".join(f"<@{user_id}>" for user_id in user_ids),
        game=GAME_UIS[view.terms.game].title(_),
        channel_id=view.channel_id,
    )
