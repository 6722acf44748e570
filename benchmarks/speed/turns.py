"""How long a turn takes to pass from one player's hand to the next's, and the requests for it."""

import math
import time
from collections import Counter

from tests.support.players import find


class Turns:
    """Times each move from its click until Discord holds a hand that puts the next question."""

    def __init__(self, hall):
        self.to_another, self.to_the_mover = [], []
        self.round_ends = 0
        """These are not timed, as the bot pauses before the next deal."""
        self._backend = hall.loopback.backend
        self._asked = set()
        self._waiting = {}
        self._backend.watchers.append(self._changed)
        hall.on_move = self._moved

    def clear(self):
        self.to_another, self.to_the_mover, self.round_ends, self._waiting = [], [], 0, {}

    def finish(self):
        """Count the moves that no hand has followed, so that they cannot flatter the figures."""
        self.to_another += [math.inf] * len(self._waiting)

    def _moved(self, channel, user):
        # A click that is made again, because the first did not take, keeps the first one's time.
        self._waiting.setdefault(channel.id, (time.monotonic(), user.id))

    def _changed(self, message):
        channel_id = message.channel_id
        if message.id not in self._backend.messages[channel_id]:
            return
        if not message.is_ephemeral:
            if find(message, "rematch"):
                self._end_round(channel_id)
        elif asking := find(message, "hand.suggest"):
            self._ask(message, asking[0]["custom_id"])
        elif find(message, "hand.refresh") and not find(message, "hand.suggest", enabled=False):
            self._end_round(channel_id)

    def _ask(self, hand, custom_id):
        question = hand.interaction_metadata["user"]["id"], custom_id
        if question in self._asked:
            return
        self._asked.add(question)
        if waiting := self._waiting.pop(hand.channel_id, None):
            clicked, mover = waiting
            times = self.to_the_mover if hand.visible_to(mover) else self.to_another
            times.append(time.monotonic() - clicked)

    def _end_round(self, channel_id):
        self.round_ends += bool(self._waiting.pop(channel_id, None))


class RequestKinds:
    """Counts every request, refused or not, by whose token it uses and what it does."""

    def __init__(self, loopback):
        self.counts = Counter()
        self.rate_limited = Counter()
        loopback.observe = self._note

    def _note(self, request, response):
        self.counts[kind := _kind(request)] += 1
        if response.status == 429:
            self.rate_limited[f"{kind} ({response.headers['X-RateLimit-Scope']})"] += 1


def _kind(request):
    if request.parts[0] == "interactions":
        return "first response to a click"
    token = "bot's token" if request.counts_globally else "player's token"
    verb = {"POST": "post", "PATCH": "edit", "DELETE": "delete", "GET": "read"}[request.method]
    if not request.body:
        return f"{token}: {verb}"
    shown = str(request.body.get("components"))
    if "hand.refresh:" in shown:
        subject = "a hand"
    elif "table.hand:" in shown:
        subject = "the table" if "'rules:" in shown else "a ping"
    else:
        subject = "a result or standings"
    return f"{token}: {verb} {subject}"
