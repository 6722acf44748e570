"""Whether a time-out was fair, judged from Discord's side.

The bot's database says only when a player was timed out and on which question.
"""

import math
import time
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from benchmarks.soak.screens import Kind

MAY_BE_HIDDEN = 5
"""Seconds of a clock: the three that the bot allows itself, and two for requests in flight."""
DOWN_BETWEEN = (8, 2)
"""Seconds before a time-out. The bot promises ten, and its last look at Discord takes a moment."""
TOKEN_SECONDS = 14 * 60

FAIR = "time-outs that were fair"
UNSEEN = "time-outs of a player who could not see the question"
WHILE_DOWN = "time-outs just after Discord or the bot was down"
UNREACHABLE_CLAIM = "claims made for a player whose hand had no live token"


class TimeOut(NamedTuple):
    at: float
    clock: float
    user_id: int
    question_id: int
    earliest: float
    """The player's previous move, or the deal. No message older than that shows the question."""
    is_secret: bool = False


class Tokens:
    """When the bot had a token that it could show a player's hand with."""

    def __init__(self):
        self._changes = defaultdict(list)
        self._live = set()

    def gained(self, user_id, at):
        self._changes[user_id].append((at, at + TOKEN_SECONDS))
        self._live.add(user_id)

    def lost(self, user_id, at):
        self._changes[user_id].append((at, at))

    def all_lost(self, at):
        while self._live:
            self.lost(self._live.pop(), at)

    def changes(self, user_id):
        return [moment for change in self._changes[user_id] for moment in change]

    def is_live(self, user_id, at):
        earlier = [until for since, until in self._changes[user_id] if since <= at]
        return bool(earlier) and at < earlier[-1]


def verdict(time_out, history, tokens, downtimes):
    """`downtimes` are the spans in which the player could not have had a click answered."""
    first, last = (time_out.at - seconds for seconds in DOWN_BETWEEN)
    if seconds_hidden(time_out, history, tokens) > MAY_BE_HIDDEN:
        # No public message may tell of a claim, and its time-out claims on the player's behalf.
        unreachable = time_out.is_secret and not tokens.is_live(time_out.user_id, first)
        return UNREACHABLE_CLAIM if unreachable else UNSEEN
    return WHILE_DOWN if any(a <= last and first <= b for a, b in downtimes) else FAIR


def seconds_hidden(time_out, history, tokens):
    """For how much of the clock that ran out no message put the question to the player."""
    user_id, start, end = time_out.user_id, time_out.at - time_out.clock, time_out.at
    changes = [*(write.at for write in history), *tokens.changes(user_id)]
    moments = sorted({start, end, *(at for at in changes if start < at < end)})
    hidden = 0
    for since, until in pairwise(moments):
        messages = {write.message_id: write for write in history if write.at <= since}
        asking = [write for write in messages.values() if write.asks == user_id]
        in_hand = any(write.question_id == time_out.question_id for write in asking)
        # A player whose hand is live is looking at it, and has no cause to press My hand.
        in_public = not tokens.is_live(user_id, since) and any(
            write.kind is not Kind.HAND and write.at >= time_out.earliest for write in asking
        )
        hidden += 0 if in_hand or in_public else until - since
    return hidden


def account(time_out, history, tokens):
    """What the player was shown during the clock, for whoever looks into a verdict."""
    writes = [
        f"{write.at - time_out.at:+.1f} s {write.kind.name.lower()} …{write.message_id % 10_000}"
        + (f" asks {write.question_id or 'them'}" if write.asks == time_out.user_id else "")
        for write in history
        if time_out.earliest <= write.at <= time_out.at
    ]
    hidden = math.ceil(seconds_hidden(time_out, history, tokens))
    token = "live" if tokens.is_live(time_out.user_id, time_out.at) else "dead"
    at = time.strftime("%X", time.localtime(time_out.at))
    return (
        f"question {time_out.question_id} of user {time_out.user_id} at {at},"
        f" hidden for {hidden} s, token {token}; last writes: {', '.join(writes[-8:]) or 'none'}"
    )
