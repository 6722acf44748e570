"""What each message of a channel has shown, and when, read on Discord's side."""

import re
import time
from enum import Enum, auto
from typing import NamedTuple

from simcord.components import walk_components

from bot.tables.clocks import PAUSE_TIME
from tests.support.server import BUTTON, TEXT

PAUSED = re.compile(r"\*\*Paused\*\*.*\n-# It closes <t:(\d+)")
TOURNAMENT_TABLES_END = "Back to the tournament"


class Kind(Enum):
    LOBBY = auto()
    BOARD = auto()
    PING = auto()
    HAND = auto()
    CALL = auto()
    STANDINGS = auto()
    OTHER = auto()


class Write(NamedTuple):
    """What a message showed from one moment until its next write."""

    at: float
    message_id: int
    kind: Kind
    asks: int | None = None
    """The user whom it tells that it is their turn."""
    question_id: int | None = None
    """Only a hand has one."""


class Shown:
    """A message as it stands, read once so that players can look at it often."""

    def __init__(self, message, users):
        parts = list(walk_components(message.components))
        self.message = message
        self.text = "\n".join(
            [message.content, *(p["content"] for p in parts if p["type"] == TEXT)]
        )
        buttons = [part for part in parts if part["type"] == BUTTON and "custom_id" in part]
        self.enabled = [button for button in buttons if not button.get("disabled")]
        self.routes = {button["custom_id"].partition(":")[0] for button in buttons}
        private = message.is_ephemeral
        self.owner = next((u.id for u in users if private and message.visible_to(u.id)), None)
        self.kind = self._kind()
        # A hand that offers an 8's calls has no room for Suggest.
        self.ways_on = self.find("hand.suggest" if "hand.suggest" in self.routes else "hand.move")
        self.question_id = int(self.ways_on[0]["custom_id"].split(":")[2]) if self.ways_on else None
        self.asks = self._asks(users)
        self.is_more = self.kind is Kind.HAND and "table.more" not in self.routes
        """Whether a hand shows More in place of its cards."""

    def find(self, *routes):
        return [b for b in self.enabled if b["custom_id"].partition(":")[0] in routes]

    def _kind(self):
        if self.message.is_ephemeral:
            return Kind.HAND if "hand.refresh" in self.routes else Kind.OTHER
        if "table.hand" in self.routes:
            return Kind.BOARD if "rules" in self.routes else Kind.PING
        if self.routes & {"lobby.start", "lobby.sit_out"}:
            return Kind.LOBBY
        if "lobby.ready" in self.routes:
            return Kind.CALL
        is_end = "rematch" in self.routes or TOURNAMENT_TABLES_END in self.text
        return Kind.STANDINGS if is_end else Kind.OTHER

    def _asks(self, users):
        if self.kind is Kind.HAND:
            return self.owner if self.ways_on else None
        mark = {Kind.BOARD: "▶️ **{0.name}**", Kind.PING: "<@{0.id}>"}.get(self.kind)
        return next((user.id for user in users if mark and mark.format(user) in self.text), None)


class Screens:
    """One channel's messages."""

    def __init__(self, backend, users):
        self.users = users
        self.history = []
        self.standings_posted = set()
        self.pauses = set()
        """When the table paused, to the second."""
        self.private_writes = {}
        """When each user was last shown anything that only they see."""
        self._backend = backend
        self._current = {}
        """In the order in which they were last written."""

    def changed(self, message):
        """Record what a message shows now, and give that record."""
        seen = self._current.pop(message.id, None)
        if message.id not in self._backend.messages[message.channel_id]:
            write = Write(time.time(), message.id, Kind.OTHER)
            if seen:
                self.history.append(write)
            return write
        self._current[message.id] = shown = Shown(message, self.users)
        if shown.is_more and seen and seen.kind is Kind.HAND:
            # A player who opens More has seen the question that it covers, but no later question.
            shown.asks, shown.question_id = seen.asks, seen.question_id
        write = Write(time.time(), message.id, shown.kind, shown.asks, shown.question_id)
        self.history.append(write)
        if shown.owner and shown.text.strip():
            self.private_writes[shown.owner] = write.at
        if shown.kind is Kind.STANDINGS:
            self.standings_posted.add(message.id)
        if paused := PAUSED.search(shown.text):
            self.pauses.add(int(paused[1]) - PAUSE_TIME.total_seconds())
        return write

    def dismiss(self, message):
        """A player removes a message. The history leaves that out, as the bot did show it."""
        del self._current[message.id]
        self._backend.delete_message(message.channel_id, message.id)

    def of(self, message):
        return self._current.get(message.id)

    def visible_to(self, user):
        return [shown for shown in self._current.values() if shown.owner in (None, user.id)]

    def latest(self, user, *kinds):
        return next((s for s in reversed(self.visible_to(user)) if s.kind in kinds), None)
