"""Play at a lesson's table, where a script gives the deals and every move.

Each line of a script is one of the table's moves, so `Table.moves` is the index of the next line.
"""

from dataclasses import replace

from bot.league.ledger import Mover
from bot.rules.contract import Refusal
from bot.rules.script import LEARNER, Deal, Script
from bot.tables import lobby, play
from bot.tables.kinds import Kind
from bot.tables.table import Seat, Status, Table
from bot.tables.terms import Terms


class OffScript(Refusal):
    """The rules allow the learner's tap, but the lesson asked for another."""


def begin(script: Script, table_id: int, game: str, learner: Seat) -> Table:
    terms = Terms(game, {}, kind=Kind.LESSON)
    table = lobby.new_lobby(table_id, None, terms, [learner], script.seats - 1)
    return next_step(script, replace(table, status=Status.PLAYING))


def begin_again(script: Script, table: Table) -> Table:
    """The question's number goes on rising, so a tap on an older screen is refused as stale."""
    return begin(script, table.id, table.terms.game, table.seats[LEARNER])


def fits(script: Script, table: Table) -> bool:
    """Whether the script leads to this table. One stored by another release may not fit."""
    if table.moves not in script.stops:
        return False
    replayed = begin_again(script, table)
    while replayed.moves < table.moves:
        replayed = next_step(script, replayed)
    return bool(replayed.state == table.state)


def answer(script: Script, table: Table, attempt: Table) -> Table:
    """The next step, if `attempt`, the table after the learner's press, is what the script asks."""
    if table.question is None:
        is_right = attempt.seats[LEARNER].is_ready
    else:
        is_right = attempt.state == _next_line(script, table).state
    if not is_right:
        raise OffScript
    return next_step(script, table)


def next_step(script: Script, table: Table) -> Table:
    """Play the line that is due, and then the computers' replies."""
    ends = {*script.stops, len(script.lines)}
    table = _next_line(script, table)
    while table.moves not in ends:
        table = _next_line(script, table)
    return table


def _next_line(script: Script, table: Table) -> Table:
    line = script.lines[table.moves]
    if isinstance(line, Deal):
        return play.dealt(table, line.step).table
    by = Mover.PLAYER if line.seat == LEARNER else Mover.COMPUTER
    return play.act(table, line.seat, line.action, by).table
