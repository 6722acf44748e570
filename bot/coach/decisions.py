"""The decisions that a player made in a match, each as they saw it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.coach.game_coach import LoggedMove, MatchLog
from bot.coach.registry import COACHES
from bot.rules.contract import Event

EVENTS_RECALLED = 3


class Decision(NamedTuple):
    view: Any
    played: Any
    recent: tuple[Event, ...] = ()
    """The round's last public events before it."""


def decisions(log: MatchLog) -> list[Decision]:
    """A move that a time-out or the computer made for the player is not one of them."""
    coach = COACHES[log.game]
    return [
        Decision(view, coach.standard_form(action), _recent(log.moves, index))
        for index, view, action in coach.choices(log)
        if log.moves[index].by_player
    ]


def _recent(moves: Sequence[LoggedMove], index: int) -> tuple[Event, ...]:
    found: list[Event] = []
    for move in reversed(moves[:index]):
        found[:0] = (event for event in move.events if event.public)
        if move.seat is None or len(found) >= EVENTS_RECALLED:
            break
    return tuple(found[-EVENTS_RECALLED:])
