"""The buttons about a seat, a pause or a vote, which the public table and the hands share."""

from bot.discord_ui.kit.screen import BLURPLE, RED, Button, Row, row
from bot.discord_ui.table import routes
from bot.locales import Language
from bot.tables.table import Status
from bot.tables.view import TableView


def public_seat_buttons(view: TableView, _: Language) -> Row | None:
    """The buttons for a pause, an empty seat or a vote to stop. Usually there are none."""
    if view.status is Status.STOPPING:
        return row(*_ranking_buttons(view, _))
    voting = any(player.wants_to_stop for player in view.players)
    return row(
        come_back_button(view, _, away=any(p.away and not p.kicked for p in view.players)),
        Button(_("Stop the match"), routes.STOP(view.id), RED) if voting else None,
        _withdraw(view, _) if voting else None,
    )


def own_seat_buttons(view: TableView, _: Language) -> list[Button]:
    """The Resume and Stop buttons that apply to this player."""
    assert view.seat is not None
    me = view.players[view.seat]
    if view.status is Status.STOPPING:
        return _ranking_buttons(view, _) if me.user_id in view.undecided else []
    can_only_wait = me.kicked or (not me.away and view.pause and view.pause.waits_for_return)
    back, vote = None if can_only_wait else come_back_button(view, _, away=me.away), None
    if not me.away and any(player.wants_to_stop for player in view.players):
        agree = Button(_("Agree to stop"), routes.AGREE_TO_STOP(view.id), RED)
        vote = _withdraw(view, _) if me.wants_to_stop else agree
    return [*filter(None, (back, vote))]


def come_back_button(view: TableView, _: Language, *, away: bool) -> Button | None:
    if view.is_held:
        return None
    if view.status is Status.PAUSED:
        return Button(_("Resume"), routes.COME_BACK(view.id), BLURPLE)
    if away and view.status is Status.PLAYING:
        return Button(_("Take my seat back"), routes.COME_BACK(view.id), BLURPLE)
    return None


def my_hand_button(view: TableView, _: Language) -> Button:
    return Button(_("My hand"), routes.MY_HAND(view.id), BLURPLE)


def refresh_button(view: TableView, _: Language) -> Button:
    return Button(_("Refresh"), routes.REFRESH(view.id))


def _ranking_buttons(view: TableView, _: Language) -> list[Button]:
    return [
        Button(_("Agree"), routes.STOP(view.id), BLURPLE),
        Button(_("Don't rank it"), routes.PLAY_ON(view.id)),
    ]


def _withdraw(view: TableView, _: Language) -> Button:
    return Button(_("Withdraw my vote"), routes.PLAY_ON(view.id))
