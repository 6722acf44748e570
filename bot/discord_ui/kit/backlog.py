"""The work that waits in the process: whether it is behind, and whether it can take another click.

The process is behind when the redraws that players await begin too late. Redraws give way to
clicks, so that wait is the first thing to grow when the CPU runs short. It is what players notice,
and it means the same on every machine.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from datetime import datetime

import discord

from bot.discord_ui.kit.downtime import Downtime
from bot.discord_ui.kit.reply import Problem, Reply

BEHIND_AFTER = 2
"""Seconds that the oldest redraw has waited when the process counts as behind."""
CAUGHT_UP_WITHIN = 0.5
"""The wait must fall this low again, so that a process at its limit does not keep flipping."""
MOST_REQUESTS = 250
"""No redraw begins while Discord has yet to answer this many requests."""
MOST_CLICKS = 250
"""With this many clicks and commands unanswered, the next one is told to try again."""
MOST_CLICKS_WHILE_BEHIND = 50
"""Few enough that even a slow machine answers them all within Discord's three seconds."""


def is_behind(seconds_waited: float, *, was_behind: bool) -> bool:
    return seconds_waited > (CAUGHT_UP_WITHIN if was_behind else BEHIND_AFTER)


class Backlog:
    def __init__(self, requests_under_way: Callable[[], int]) -> None:
        self.downtime = Downtime()
        """The time spent behind, which counts against no player's clock."""
        self._requests_under_way = requests_under_way
        self._waiting_since: OrderedDict[Hashable, datetime] = OrderedDict()
        self._being_handled: set[Reply] = set()

    @property
    def seconds_waited(self) -> float:
        """The age of the oldest redraw that is waiting to begin."""
        oldest = next(iter(self._waiting_since.values()), None)
        return (discord.utils.utcnow() - oldest).total_seconds() if oldest else 0

    @property
    def is_behind(self) -> bool:
        self._update()
        return self.downtime.is_down

    @property
    def has_room(self) -> bool:
        self._update()
        return self._requests_under_way() < MOST_REQUESTS

    @contextmanager
    def admitting(self, reply: Reply) -> Iterator[None]:
        """Wrap an interaction's handler. If too many await an answer, raise a `Problem` instead.

        Saying so costs a fraction of a move, so the interactions that were admitted stay prompt.
        """
        # A form is always admitted, because what was typed in it would be lost.
        is_form = reply.interaction.type is discord.InteractionType.modal_submit
        if self._has_too_many_clicks and not is_form:
            # A player who is turned away could not move, so this moment counts as an outage.
            self.downtime.set(down=True)
            self._update()
            _ = reply.language
            raise Problem(_("I'm too busy just now. Please try again in a moment."))
        self._being_handled.add(reply)
        try:
            yield
        finally:
            self._being_handled.remove(reply)

    @property
    def _has_too_many_clicks(self) -> bool:
        most = MOST_CLICKS_WHILE_BEHIND if self.is_behind else MOST_CLICKS
        return sum(not reply.is_acknowledged for reply in self._being_handled) >= most

    def add(self, redraw: Hashable) -> None:
        self._waiting_since.setdefault(redraw, discord.utils.utcnow())

    def remove(self, redraw: Hashable) -> None:
        if self._waiting_since.pop(redraw, None) and self.downtime.is_down:
            self._update()

    def _update(self) -> None:
        self.downtime.set(down=is_behind(self.seconds_waited, was_behind=self.downtime.is_down))
