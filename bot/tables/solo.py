"""Play at a solo table: after each of the person's moves, the computers reply at once.

Nothing here is timed. Play runs on to the person's next choice, and waits there for a click.
"""

from collections.abc import AsyncIterator

from bot.tables.automatic_moves import AutomaticMoves, interjection
from bot.tables.refusals import Stale
from bot.tables.table import Change, Table

PLAYER = 0
"""The person's seat."""


def go_on(table: Table, question_id: int) -> Change:
    """Let the computers make one more move, although the person could declare now."""
    question, seat = table.question, table.seats[PLAYER]
    if question is None or question.seat == PLAYER or question_id != seat.question_id:
        raise Stale
    seen = table.public_event_count
    return Change(
        table.with_seat(PLAYER, is_ready=True, question_id=question_id + 1, has_seen=seen)
    )


async def with_replies(change: Change, automatic: AutomaticMoves) -> AsyncIterator[Change]:
    """The person's change, and then each deal or computer's move until they have a choice again."""
    yield change
    table = change.table
    while not _waits_for_player(table):
        step = await automatic.proceed(table)
        change = step(table)
        table = change.table
        if table.seats[PLAYER].is_ready:
            table = table.with_seat(PLAYER, is_ready=False)
        yield Change(table, change.move)


def _waits_for_player(table: Table) -> bool:
    question, is_ready = table.question, table.seats[PLAYER].is_ready
    if table.closing:
        return True
    if question is None:
        return not is_ready
    if question.seat == PLAYER:
        return interjection(table) is None
    # Stopping while a computer is asked to claim would give its hand away. Nothing is lost by going
    # on, because the person is asked before the round can end or the next turn can begin.
    may_declare = bool(table.rules.legal(table.state, PLAYER).actions)
    return may_declare and not (question.is_claim or is_ready)
