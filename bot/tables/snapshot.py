"""A table as stored. This, and not the move log, is what a restart loads.

Raise VERSION with any change to `Table` or to a game's state that older snapshots would not
fit, and convert those in `load`: a match in progress must survive every upgrade.
"""

from typing import Any

import msgspec

from bot.rules.frozen import replace
from bot.storage.events import dump_event, load_event
from bot.tables import ranking
from bot.tables.kinds import Kind
from bot.tables.table import Table

VERSION = 3


class Unreadable(Exception):
    pass


class _Snapshot(msgspec.Struct):
    version: int
    table: msgspec.Raw
    recent: list[dict[str, Any]]


class _Terms2(msgspec.Struct):
    is_practice: bool = False
    in_tournament: bool = False
    is_final: bool = False


class _Table2(msgspec.Struct):
    """The fields that versions 1 and 2 stored under other names."""

    terms: _Terms2
    told: int = 0


def dump(table: Table) -> bytes:
    # Events go beside the table, because each has to be stored with its type.
    body = msgspec.Raw(msgspec.json.encode(replace(table, recent=())))
    return msgspec.json.encode(_Snapshot(VERSION, body, [dump_event(e) for e in table.recent]))


def load(data: bytes) -> Table:
    try:
        stored = msgspec.json.decode(data, type=_Snapshot)
        if stored.version not in range(1, VERSION + 1):
            raise Unreadable(f"it has format version {stored.version}")
        table = msgspec.json.decode(stored.table, type=Table)
        if stored.version < 3:
            table = _from_version_2(table, msgspec.json.decode(stored.table, type=_Table2))
        state = table.state
        if state and stored.version == 1:  # whose states had their options as separate fields
            state = {**state, "options": table.terms.options}
        table = replace(
            table,
            state=msgspec.convert(state, table.rules.state_type | None),
            recent=tuple(load_event(table.terms.game, event) for event in stored.recent),
        )
        # Releases before 1.2 left nobody alone until a round was finished.
        return ranking.with_left_alone(table)
    except (msgspec.MsgspecError, ValueError, KeyError, TypeError) as error:
        # Only the error's type: its text could quote a card or a name, and this is for the log.
        raise Unreadable(type(error).__name__) from None


def _from_version_2(table: Table, old: _Table2) -> Table:
    kind = Kind.PRACTICE if old.terms.is_practice else Kind.ORDINARY
    if old.terms.in_tournament:
        kind = Kind.FINAL if old.terms.is_final else Kind.TOURNAMENT
    return replace(table, terms=replace(table.terms, kind=kind), public_event_count=old.told)
