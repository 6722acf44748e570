"""How a tournament goes from sign-up to its champion, and how long each part may take."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

from bot.league.tournaments import EntrantStatus
from bot.swiss.seating import Seating, seat
from bot.swiss.stages import Stage, StageTable, TableResult
from bot.tables.clocks import ready_time
from bot.tables.terms import Clock
from bot.tournaments import standings
from bot.tournaments.refusals import BreakIsOver, HasStarted, TooFewPlayers
from bot.tournaments.tournament import (
    FEWEST_PLAYERS,
    Cancellation,
    Tournament,
    TournamentPhase,
)

MISSES_TO_WITHDRAW = 2
LATEST_START = timedelta(hours=1)
"""How late a tournament may still start by itself. A later start would surprise the players."""
SIGN_UP_TIME = timedelta(weeks=1)
"""How long sign-up stays open after the start time, or after creation if no time was set."""


class BreakTimes(NamedTuple):
    usual: timedelta
    extension: timedelta


def break_times(clock: Clock) -> BreakTimes:
    if clock is Clock.SLOW:
        return BreakTimes(timedelta(hours=1), timedelta(hours=6))
    return BreakTimes(timedelta(minutes=2), timedelta(minutes=5))


def stage_time(match_time: timedelta, clock: Clock) -> timedelta:
    """A stage lasts for the wait for Ready, plus 1.5 times the expected length of a match."""
    return ready_time(clock) + match_time * 1.5


def expected_time(match_time: timedelta, clock: Clock, stage_count: int) -> timedelta:
    return (ready_time(clock) + match_time) * (stage_count + 1) + (
        break_times(clock).usual * stage_count
    )


def start(tournament: Tournament, now: datetime) -> Tournament:
    """Begin a break that ends at once, because every stage is seated when a break ends."""
    if tournament.phase is not TournamentPhase.SIGN_UP:
        raise HasStarted
    if len(tournament.playing) < FEWEST_PLAYERS:
        raise TooFewPlayers
    return replace(tournament, phase=TournamentPhase.BREAK, break_ends_at=now, hold=None)


def reschedule(tournament: Tournament, starts_at: datetime) -> Tournament:
    if tournament.phase is not TournamentPhase.SIGN_UP:
        raise HasStarted
    return replace(tournament, starts_at=starts_at, hold=None)


def skip_break(tournament: Tournament, stages_played: int, now: datetime) -> Tournament:
    _break_end(tournament, stages_played)
    return replace(tournament, break_ends_at=now)


def extend_break(tournament: Tournament, stages_played: int) -> Tournament:
    extension = break_times(tournament.terms.clock).extension
    return replace(tournament, break_ends_at=_break_end(tournament, stages_played) + extension)


def _break_end(tournament: Tournament, stages_played: int) -> datetime:
    if tournament.break_ends_at is None or len(tournament.stages) != stages_played:
        raise BreakIsOver
    return tournament.break_ends_at


def cancel(tournament: Tournament, why: Cancellation, now: datetime) -> Tournament:
    return replace(_ended(tournament, now), phase=TournamentPhase.CANCELLED, cancellation=why)


def _ended(tournament: Tournament, now: datetime) -> Tournament:
    return replace(tournament, ended_at=now, break_ends_at=None, hold=None, barred=frozenset())


def with_results(tournament: Tournament, results: Mapping[int, TableResult]) -> Tournament:
    """Record the results of the stage's tables, and withdraw players who missed too many tables."""
    for index, result in results.items():
        tournament = tournament.with_table(index, result=result)
        if tournament.stages[-1].is_final:
            continue
        players, missed = (
            tournament.stages[-1].tables[index].players,
            standings.tables_missed(tournament),
        )
        for number in (players[absent] for absent in result.missed):
            if missed[number] >= MISSES_TO_WITHDRAW and number in tournament.playing:
                tournament = tournament.with_entry(number, EntrantStatus.WITHDRAWN)
    return tournament


def follow_clock(tournament: Tournament, now: datetime) -> Tournament:
    """Make every change that is due by now, except for ending a break."""
    if tournament.hold:
        return tournament
    if tournament.phase is TournamentPhase.SIGN_UP:
        return _follow_sign_up(tournament, now)
    if tournament.phase is TournamentPhase.STAGE:
        return _follow_stage(tournament, now)
    return tournament


def _follow_sign_up(tournament: Tournament, now: datetime) -> Tournament:
    if now >= sign_up_closes_at(tournament):
        return cancel(tournament, Cancellation.NEVER_STARTED, now)
    if is_waiting_to_start(tournament, now) and len(tournament.playing) >= FEWEST_PLAYERS:
        return start(tournament, now)
    return tournament


def _follow_stage(tournament: Tournament, now: datetime) -> Tournament:
    stage, open_tables = tournament.stages[-1], tournament.open_tables.values()
    if not open_tables:
        if stage.is_final:
            return _finish(tournament, now)
        rest = break_times(tournament.terms.clock).usual
        return replace(tournament, phase=TournamentPhase.BREAK, break_ends_at=now + rest)
    if stage.ends_at is None and all(table.was_opened for table in open_tables):
        return tournament.with_stage(ends_at=now + tournament.stage_time)
    return tournament


def _finish(tournament: Tournament, now: datetime) -> Tournament:
    if podium := standings.podium(tournament):
        return replace(_ended(tournament, now), phase=TournamentPhase.FINISHED, podium=podium)
    return cancel(tournament, Cancellation.NOBODY_LEFT, now)


def is_waiting_to_start(tournament: Tournament, now: datetime) -> bool:
    """Whether the start time has come, so the tournament starts once it has enough players."""
    starts_at = tournament.starts_at
    return starts_at is not None and starts_at <= now < starts_at + LATEST_START


def sign_up_closes_at(tournament: Tournament) -> datetime:
    return (tournament.starts_at or tournament.created_at) + SIGN_UP_TIME


def next_moment(tournament: Tournament, now: datetime) -> datetime | None:
    """The next moment at which the passing of time alone changes the tournament."""
    if tournament.phase is TournamentPhase.BREAK:
        return tournament.break_ends_at
    if tournament.phase is TournamentPhase.STAGE:
        moments = [tournament.stages[-1].ends_at]
    else:
        starts_at = tournament.starts_at
        moments = [starts_at, starts_at and starts_at + LATEST_START, sign_up_closes_at(tournament)]
    return min((moment for moment in moments if moment and moment > now), default=None)


def is_time_to_seat(tournament: Tournament, now: datetime) -> bool:
    return tournament.break_ends_at is not None and tournament.break_ends_at <= now


def finalists(tournament: Tournament) -> list[int]:
    """The entrants who would reach the final if the break ended now.

    The list is empty while stages remain, unless only one player is left, who wins unopposed.
    """
    if tournament.has_stages_to_seat and len(tournament.playing) > 1:
        return []
    return standings.still_playing(tournament)[: tournament.sizes.usual]


def next_tables(tournament: Tournament) -> list[Seating]:
    """The next stage's seating, which is empty if fewer than two players are left.

    With many players, this is too slow to run on the event loop.
    """
    ranked, sizes = standings.still_playing(tournament), tournament.sizes
    if len(ranked) < 2:
        return []
    if top := finalists(tournament):
        return [Seating(tuple(top), sizes.computers(len(top)))]
    tables = (table for stage in tournament.stages for table in stage.tables)
    earlier = [Seating(table.players, table.computers) for table in tables]
    return seat(ranked, sizes, earlier, Random(f"{tournament.seed}/{len(tournament.stages)}"))


def end_break(tournament: Tournament, seating: Sequence[Seating], now: datetime) -> Tournament:
    """Begin the next stage or, with no table to play, finish the tournament."""
    if not seating:
        return _finish(tournament, now)
    stage = Stage(tuple(StageTable(*table) for table in seating))
    if not tournament.has_stages_to_seat:
        stage = replace(stage, is_final=True, contenders=tuple(tournament.playing))
    stages = (*tournament.stages, stage)
    return replace(
        tournament, phase=TournamentPhase.STAGE, stages=stages, break_ends_at=None, seen_at=now
    )
