"""What a table does by itself: deal, play the computers' seats, and act when time runs out."""

import logging
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from bot.computer.levels import Level
from bot.computer.players import declares_now, suggest
from bot.computer.thinker import NoWorker, Thinker
from bot.league.ledger import Mover
from bot.rules.contract import Question
from bot.tables import play
from bot.tables.clocks import IDLE_TIME, TURN_TIME
from bot.tables.in_tournament import is_ready_to_deal, keeps_its_deadline
from bot.tables.table import Change, Closing, Status, Table

log = logging.getLogger(__name__)

# Pauses, in seconds, for people to follow play. A move with more events gets longer.
PAUSE_AFTER_MOVE = 0.8
PAUSE_PER_EVENT = 0.9
PAUSE_BEFORE_RUN = 0.6
"""On quick, before computers' moves in a row: long enough to see one's own move land."""
PAUSE_TO_DECLARE = 4.0
"""Before each computer's move, while a lone player could declare out of turn."""
PAUSE_AFTER_ROUND = 20.0
"""Where several people play, and not all of them have pressed Next round."""

Step = Callable[[Table], Change]
"""What to do, given the table as it is by then: players may have left, come back or voted."""


class LastMove(NamedTuple):
    at: datetime
    news: int
    """How many public events the move had, or 0 once another change has followed it."""
    is_held_back: bool = False
    """Whether it has yet to be shown, with the rest of a run of computers' moves."""

    def after(self, before: Table, change: Change, now: datetime) -> "LastMove":
        """The last move once this change has been made."""
        table, move = change
        if table.moves == before.moves:
            return self._replace(news=0)
        by_computer = move is not None and move.by is Mover.COMPUTER
        news = table.public_event_count - before.public_event_count
        return LastMove(now, news, by_computer and _is_run_unfinished(table))


def _is_run_unfinished(table: Table) -> bool:
    """Whether a computer is about to move on quick, so that the redraw can wait for it."""
    question = table.question
    if not (table.status is Status.PLAYING and question and _is_hurried(table, question)):
        return False
    return not table.seats[question.seat].is_present or interjection(table) is not None


def _is_hurried(table: Table, question: Question) -> bool:
    # If computers answered secret questions at once, a delay would show that a person was asked.
    is_telling = question.is_secret and len(table.humans) > 1
    return table.is_quick and not is_telling and not _lone_player_may_declare(table, question)


def _lone_player_may_declare(table: Table, question: Question) -> bool:
    """Whether to wait for a declaration out of turn. With several people, that reveals a hand."""
    if len(table.humans) > 1 or not table.present:
        return False
    seat = table.seat_of(table.present[0])
    return seat != question.seat and bool(table.rules.legal(table.state, seat).actions)


class AutomaticMoves:
    def __init__(self, thinker: Thinker, pause_scale: float) -> None:
        self._thinker = thinker
        self._pause_scale = pause_scale

    def wait(self, table: Table, now: datetime, last_move: LastMove) -> float:
        """Seconds until `proceed` is due. Pauses run from the last move, not the last change."""
        if is_ready_to_deal(table):
            return 0
        if table.deadline and not interjection(table):
            return (table.deadline - now).total_seconds()
        if self._waits_for_lone_player(table):
            since = table.waiting_since or last_move.at
            return (since + max(IDLE_TIME, TURN_TIME[table.terms.clock]) - now).total_seconds()
        return _pause(table, last_move) * self._pause_scale - (now - last_move.at).total_seconds()

    def is_timing_players(self, table: Table) -> bool:
        """Whether `proceed` would act because people did not: a time-out, a pause or closing."""
        if is_ready_to_deal(table) or keeps_its_deadline(table):
            return False
        is_timed = table.deadline is not None or self._waits_for_lone_player(table)
        return is_timed and table.status is not Status.PAUSED and not interjection(table)

    async def proceed(self, table: Table) -> Step:
        if table.status is not Status.PLAYING:
            closing = Closing.STOPPED if table.status is Status.STOPPING else Closing.IDLE
            return lambda table: Change(table.closed(closing))
        question = table.question
        if question is None:
            return self._deal
        if declaration := interjection(table):
            return partial(_computer_acts, *declaration)
        seat = question.seat
        if table.seats[seat].is_present:
            return play.time_out
        view = table.rules.view(table.state, seat)
        game, seed = table.terms.game, play.computer_seed(table, seat)
        try:
            action = await self._thinker.choose(game, _level(table, seat), view, seed)
        except NoWorker as why:
            if not table.hard_fell_back:
                log.warning("Hard could not move, so %s counts as normal: %s", table.name, why)
            return partial(_normal_acts_for_hard, seat, suggest(game, view, seed))
        return partial(_computer_acts, seat, action)

    def _waits_for_lone_player(self, table: Table) -> bool:
        is_between_rounds = table.question is None and self._pause_scale > 0
        is_alone = len(table.humans) == 1 and table.policy.can_pause
        return is_between_rounds and is_alone and not table.everyone_is_ready

    def _deal(self, table: Table) -> Change:
        if self._waits_for_lone_player(table):
            return Change(replace(table, status=Status.PAUSED))
        return play.deal(table)


def _pause(table: Table, last_move: LastMove) -> float:
    if table.question is None:
        return 0 if table.everyone_is_ready else PAUSE_AFTER_ROUND
    has_left_on_turn = table.seats[table.question.seat].away and not last_move.news
    if has_left_on_turn or last_move.is_held_back or table.rules.is_finishing_turn(table.state):
        return 0
    if _lone_player_may_declare(table, table.question):
        return PAUSE_TO_DECLARE
    if _is_hurried(table, table.question):
        return PAUSE_BEFORE_RUN
    return PAUSE_AFTER_MOVE + PAUSE_PER_EVENT * max(last_move.news, 1)


def _computer_acts(seat: int, action: Any, table: Table) -> Change:
    if table.seats[seat].is_present:
        return Change(table)
    return play.act(table, seat, action, Mover.COMPUTER)


def _normal_acts_for_hard(seat: int, action: Any, table: Table) -> Change:
    return _computer_acts(seat, action, replace(table, hard_fell_back=True))


def _level(table: Table, seat: int) -> Level:
    """Leaving must not be a way to get a stronger player, or to saddle a seat with a weak one."""
    return table.terms.level if table.seats[seat].user_id is None else Level.NORMAL


def interjection(table: Table) -> tuple[int, Any] | None:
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
