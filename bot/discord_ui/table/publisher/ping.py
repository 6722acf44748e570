"""The mention that tells a player that the table is waiting, since an edit notifies nobody."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from discord.utils import utcnow
from msgspec import structs

from bot.discord_ui.kit.message import Message
from bot.discord_ui.kit.rate_limit import Urgency
from bot.discord_ui.table.publisher.channel_sender import ChannelSender, ShutOut
from bot.discord_ui.table.publisher.message_store import Posted
from bot.discord_ui.table.publisher.services import PublisherServices
from bot.discord_ui.table.screens.ping import ping
from bot.locales import language
from bot.tables.clocks import TURN_TIME
from bot.tables.table import Status
from bot.tables.terms import Clock
from bot.tables.view import TableView

PING_AFTER = 20
"""Seconds to wait before pinging a player whose hand is live, as they are probably watching it."""
REMINDER_BEFORE = timedelta(hours=1)
"""How long before the deadline a player is reminded, on the slow clock."""
_FIRST_LOBBY_NUMBER = 1 << 30
"""A lobby's pings are numbered from here, above the number of any turn."""


class Ping:
    """A ping is drawn from the spectator's view, so it cannot give a secret question away."""

    def __init__(
        self, services: PublisherServices, sender: ChannelSender, view: TableView, posted: Posted
    ) -> None:
        self._sender, self._store = sender, services.store
        self._redrawer = services.redrawer("ping", view)
        self._timer: asyncio.TimerHandle | None = None
        self._reminder: asyncio.TimerHandle | None = None
        self._turn: TableView | None = None
        """The table as the awaited turn began."""
        self._is_due = self._is_late = False
        self._sent = (Message(posted.ping_id), posted.ping_number) if posted.ping_id else None
        self._last_number = posted.ping_number or 0

    def follow(self, view: TableView) -> None:
        turn = view if _awaited(view) else None
        if not (turn and self._turn and _number(turn) == _number(self._turn)):
            self._forget_turn()
            self._turn = turn
            if turn:
                delay = min(PING_AFTER, TURN_TIME[view.terms.clock].total_seconds() / 2)
                delay = 0 if view.status is Status.LOBBY else delay  # a lobby has no hands
                self._timer = asyncio.get_running_loop().call_later(delay, self._fall_due)
            if self._sent:
                self._redrawer.request(self._draw)
        elif turn.status is Status.LOBBY:  # its mention is edited to show the latest terms
            self._turn = turn
            self._redrawer.request(self._draw)
        if self._reminder:  # the same turn may have been given a fresh clock
            self._reminder.cancel()
        if turn and turn.deadline and _is_slow_turn(turn):
            delay = (turn.deadline - REMINDER_BEFORE - utcnow()).total_seconds()
            self._reminder = asyncio.get_running_loop().call_later(delay, self._remind)
            if self._is_late and delay > 0:
                self._is_late = False
                self._redrawer.request(self._draw)

    def send_unless_watching(self, is_watching: Callable[[int], bool]) -> None:
        """Ping at once, if a player has no other way to learn that they are awaited."""
        if self._turn and not all(map(is_watching, _awaited(self._turn))):
            self._fall_due()

    def abandon(self) -> None:
        """Stop pinging without deleting the last ping, because the table has lost this channel."""
        self._forget_turn()
        self._sent = None

    def _forget_turn(self) -> None:
        self._turn = None
        self._is_due = self._is_late = False
        self._redrawer.abandon()
        for timer in filter(None, (self._timer, self._reminder)):
            timer.cancel()
        self._timer = self._reminder = None

    def _fall_due(self) -> None:
        self._is_due = True
        self._redrawer.request(self._draw)

    def _remind(self) -> None:
        self._is_late = True
        self._fall_due()

    async def _draw(self) -> None:
        turn, reminds = self._turn, self._is_late
        number = _number(turn, reminds=reminds) if turn else None
        if self._sent and number != self._sent[1]:
            self._sender.discard(self._sent[0])
            self._sent = None
        if not (turn and number is not None and self._is_due):
            return
        shown = ping(turn, _awaited(turn), language(turn.channel.language), reminds=reminds)
        with suppress(ShutOut):
            if turn.status is Status.LOBBY:
                if self._sent and not await self._sender.edit(self._sent[0], shown):
                    self._sent = None
                shown = structs.replace(shown, pings=_asked_since(turn, self._last_number))
            if not self._sent:
                message = await self._sender.post(shown, Urgency.PING)
                self._sent, self._last_number = (message, number), number
                self._store.ping_posted(turn.id, message.id, number)
                self._redrawer.request(self._draw)  # the player may have moved meanwhile


def _number(view: TableView, *, reminds: bool = False) -> int:
    """A number that tells one ping from the next, even after a restart.

    A turn's number combines the count of public events with the seat, because a turn can end with
    no public event. A reminder's number is negative, and -1 is for a stopped match.
    """
    if view.status is Status.STOPPING:
        return -1
    if view.status is Status.LOBBY:
        return _FIRST_LOBBY_NUMBER + view.times_asked
    assert view.asked is not None
    turn = view.public_event_count * len(view.players) + view.asked
    return -2 - turn if reminds else turn


def _asked_since(view: TableView, number: int) -> tuple[int, ...]:
    """The users in a lobby whom no ping up to this number has notified."""
    asked = max(0, number - _FIRST_LOBBY_NUMBER)
    return tuple(p.user_id for p in view.players if p.user_id and p.mention > asked)


def _is_slow_turn(view: TableView) -> bool:
    return view.terms.clock is Clock.SLOW and view.status is Status.PLAYING


def _awaited(view: TableView) -> tuple[int, ...]:
    if view.status is Status.LOBBY:
        return tuple(p.user_id for p in view.players if p.user_id and p.mention)
    if view.status is Status.STOPPING:  # on any other clock, the players are at the table
        return view.undecided if view.terms.clock is Clock.SLOW else ()
    if view.status is not Status.PLAYING or view.asked is None or not view.terms.policy.has_clock:
        return ()
    player = view.players[view.asked]
    return () if player.away or player.user_id is None else (player.user_id,)
