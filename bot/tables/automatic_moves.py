"""What a table does by itself: deal, play the computers' seats, and act when time runs out."""

from datetime import datetime
from typing import Any

from bot.computer.levels import Level
from bot.computer.players import declares_now
from bot.computer.thinker import Thinker
from bot.league.ledger import Mover
from bot.tables import play
from bot.tables.table import Change, Closing, Status, Table

# Pauses, in seconds, for people to follow play. A move that takes more telling gets longer.
PAUSE_AFTER_MOVE = 0.8
PAUSE_PER_EVENT = 0.9
PAUSE_AFTER_ROUND = 9


class AutomaticMoves:
    def __init__(self, thinker: Thinker, pause_scale: float) -> None:
        self._thinker = thinker
        self._pause_scale = pause_scale

    def wait(self, table: Table, now: datetime, news: int) -> float:
        """Seconds until `proceed` is due, after a change that told `news` public events."""
        if table.deadline and not _interjection(table):
            return (table.deadline - now).total_seconds()
        if (question := table.question) is None:
            return PAUSE_AFTER_ROUND * self._pause_scale
        if table.seats[question.seat].away and not news:
            return 0  # or leaving on one's turn and coming straight back would restart the clock
        return (PAUSE_AFTER_MOVE + PAUSE_PER_EVENT * max(news, 1)) * self._pause_scale

    def is_timing_players(self, table: Table) -> bool:
        """Whether `proceed` would act because people did not: a time-out, or closing as idle."""
        is_paused = table.status is Status.PAUSED
        return table.deadline is not None and not is_paused and not _interjection(table)

    async def proceed(self, table: Table) -> Change:
        if table.status is not Status.PLAYING:
            stopped = table.status is Status.STOPPING
            return Change(table.closed(Closing.STOPPED if stopped else Closing.IDLE))
        question = table.question
        if question is None:
            return play.deal(table)
        if interjection := _interjection(table):
            return play.act(table, *interjection, Mover.COMPUTER)
        seat = question.seat
        if table.seats[seat].is_present:
            return play.time_out(table)
        view = table.rules.view(table.state, seat)
        game, seed = table.terms.game, play.computer_seed(table, seat)
        action = await self._thinker.choose(game, _level(table, seat), view, seed)
        return play.act(table, seat, action, Mover.COMPUTER)


def _level(table: Table, seat: int) -> Level:
    """Leaving must not be a way to get a stronger player, or to saddle a seat with a weak one."""
    return table.terms.level if table.seats[seat].user_id is None else Level.NORMAL


def _interjection(table: Table) -> tuple[int, Any] | None:
    """A computer's seat and action, if one wants to act without being asked."""
    question = table.question
    if table.status is not Status.PLAYING or question is None:
        return None
    for index, seat in enumerate(table.seats):
        if index == question.seat or seat.is_present:
            continue
        if table.rules.legal(table.state, index).actions:
            view, seed = table.rules.view(table.state, index), play.computer_seed(table, index)
            if action := declares_now(table.terms.game, _level(table, index), view, seed):
                return index, action
    return None
