"""Reading the results of a stage's tables from the match history."""

from collections.abc import Callable

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league import move_log
from bot.league.ledger import Mover
from bot.storage.models.league import Match, Seat
from bot.swiss.stages import TableResult
from bot.tournaments.tournament import Tournament


async def new_results(
    session: AsyncSession, tournament: Tournament, is_open: Callable[[int], bool]
) -> dict[int, TableResult]:
    """The results of the tables that have closed since the last run, by index in the stage."""
    results = {}
    for index, table in tournament.open_tables.items():
        if table.id is None or is_open(table.id):
            continue
        if await session.scalar(select(Match.ended_at).filter_by(id=table.id)):
            results[index] = await _result(session, table.id)
        elif table.was_opened:  # it vanished through no fault of its players, so it is a draw
            out = tuple(s for s, n in enumerate(table.players) if n not in tournament.playing)
            points = (0,) * (len(table.players) + table.computers)
            results[index] = TableResult(points, forfeits=out, missed=out)
    return results


async def _result(session: AsyncSession, match_id: int) -> TableResult:
    found = await session.scalars(select(Seat).filter_by(match_id=match_id).order_by(Seat.seat))
    seats = found.all()
    moves = await move_log.read(session, match_id)
    moved = {move.seat for move in moves if move.mover == Mover.PLAYER}
    forfeits = tuple(seat.seat for seat in seats if seat.forfeited)
    missed = tuple(seat for seat in forfeits if seat not in moved)
    played_out = tuple(seat.seat for seat in seats if seat.seat in moved and not seat.forfeited)
    return TableResult(tuple(seat.total or 0 for seat in seats), forfeits, missed, played_out)
