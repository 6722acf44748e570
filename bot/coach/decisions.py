"""The decisions that a player made in a match, each as they saw it."""

from itertools import accumulate
from typing import Any, NamedTuple

from bot.coach.game_coach import LoggedMove, MatchLog
from bot.coach.registry import COACHES
from bot.rules.contract import Event


class Decision(NamedTuple):
    view: Any
    played: Any
    history: tuple[Event, ...] = ()
    """The round's public events before this decision."""


def decisions(log: MatchLog) -> list[Decision]:
    """The player's own decisions. A move that a time-out or the computer made is left out."""
    nothing: tuple[Event, ...] = ()
    coach, histories = COACHES[log.game], [*accumulate(log.moves, _told, initial=nothing)]
    return [
        Decision(view, coach.standard_form(action), histories[index])
        for index, view, action in coach.choices(log)
        if log.moves[index].by_player
    ]


def _told(history: tuple[Event, ...], move: LoggedMove) -> tuple[Event, ...]:
    public = tuple(event for event in move.events if event.public)
    return public if move.seat is None else history + public
