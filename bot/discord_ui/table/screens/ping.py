"""The mention for whoever a table is waiting for."""

from collections.abc import Sequence

from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.kit.screen import RED, Button, Screen, row, screen
from bot.discord_ui.table import routes
from bot.discord_ui.table.screens.buttons import my_hand_button
from bot.locales import N_, Language
from bot.tables.table import Status
from bot.tables.view import TableView

_TURN = N_("{users}, it's your turn in {game} (<#{channel_id}>).")
_REMINDER = N_("{users}, you have an hour left for your turn in {game} (<#{channel_id}>).")
_STOPPED = N_("{users}, {game} was stopped (<#{channel_id}>). Say whether it should be ranked.")
_CHANGED = N_(
    "{users}, the terms of {game} have changed (<#{channel_id}>). "
    "Accept them in the lobby or leave, or it may start on the new terms."
)


def ping(view: TableView, user_ids: Sequence[int], _: Language, *, reminds: bool) -> Screen:
    in_lobby = view.status is Status.LOBBY
    usual = _CHANGED if in_lobby else _REMINDER if reminds else _TURN
    text = _(
        _STOPPED if view.status is Status.STOPPING else usual,
        users=" ".join(f"<@{user_id}>" for user_id in user_ids),
        game=GAME_UIS[view.terms.game].title(_),
        channel_id=view.venue.channel_id,
    )
    button = Button(_("Leave"), routes.LEAVE(view.id), RED) if in_lobby else my_hand_button(view, _)
    return screen(text, row(button), pings=user_ids)
