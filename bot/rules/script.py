"""A match whose deals and moves are all fixed, from which a lesson is played."""

from typing import Any, NamedTuple

from bot.rules.contract import Step

LEARNER = 0
"""The learner's seat."""


class Deal(NamedTuple):
    """The position in which a round opens, in place of a shuffle."""

    step: Step[Any]


class Act(NamedTuple):
    seat: int
    action: Any


class Script(NamedTuple):
    seats: int
    lines: tuple[Deal | Act, ...]
    """The first is a deal, and the last ends the match."""

    @property
    def stops(self) -> list[int]:
        """The index of each line that waits for the learner: their moves, and every later deal."""
        return [
            index
            for index, line in enumerate(self.lines)
            if index and (isinstance(line, Deal) or line.seat == LEARNER)
        ]
