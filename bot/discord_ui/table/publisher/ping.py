"""The mention that tells a player it is their turn, since an edit notifies nobody."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from bot.discord_ui.kit.rate_limit import Urgency
from bot.discord_ui.table.publisher.channel_sender import ChannelSender, ShutOut
from bot.discord_ui.table.publisher.message import Message
from bot.discord_ui.table.publisher.message_store import Posted
from bot.discord_ui.table.publisher.services import PublisherServices
from bot.discord_ui.table.screens.board import ping
from bot.locales import language
from bot.tables.clocks import TURN_TIME
from bot.tables.table import Status
from bot.tables.view import TableView

PATIENCE = 20
"""Seconds to leave a player whose hand is live, and who is probably looking at it."""


class Ping:
    """It follows the spectator's view, so it cannot give a secret question away."""

    def __init__(
        self, services: PublisherServices, sender: ChannelSender, view: TableView, posted: Posted
    ) -> None:
        self._sender, self._store = sender, services.store
        self._redrawer = services.redrawer("ping", view)
        self._timer: asyncio.TimerHandle | None = None
        self._turn: TableView | None = None
        """The table as the awaited turn began. Its count of events identifies the turn."""
        self._is_due = False
        self._sent = (Message(posted.ping_id), posted.ping_event_count) if posted.ping_id else None

    def follow(self, view: TableView) -> None:
        turn = view if _awaited(view) else None
        if turn and self._turn and turn.public_event_count == self._turn.public_event_count:
            return
        self._forget_turn()
        self._turn = turn
        if turn:
            delay = min(PATIENCE, TURN_TIME[view.terms.clock].total_seconds() / 2)
            self._timer = asyncio.get_running_loop().call_later(delay, self._fall_due)
        if self._sent:
            self._redrawer.request(self._draw)

    def hurry(self, is_watching: Callable[[int], bool]) -> None:
        """Ping at once, if the player has no other way to learn that it is their turn."""
        if self._turn and (user_id := _awaited(self._turn)) and not is_watching(user_id):
            self._fall_due()

    def abandon(self) -> None:
        """The channel has gone, and the ping with it."""
        self._forget_turn()
        self._sent = None

    def _forget_turn(self) -> None:
        self._turn, self._is_due = None, False
        self._redrawer.abandon()
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _fall_due(self) -> None:
        self._is_due = True
        self._redrawer.request(self._draw)

    async def _draw(self) -> None:
        turn = self._turn
        if self._sent and not (turn and turn.public_event_count == self._sent[1]):
            self._sender.discard(self._sent[0])
            self._sent = None
        if turn and self._is_due and not self._sent and (user_id := _awaited(turn)):
            with suppress(ShutOut):
                shown = ping(turn, user_id, language(turn.venue.language))
                message = await self._sender.post(shown, Urgency.PING)
                self._sent = message, turn.public_event_count
                self._store.ping_posted(turn.id, message.id, turn.public_event_count)
                self._redrawer.request(self._draw)  # the player may have moved meanwhile


def _awaited(view: TableView) -> int | None:
    if view.status is not Status.PLAYING or view.asked is None:
        return None
    player = view.players[view.asked]
    return None if player.away else player.user_id
