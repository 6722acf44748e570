"""A table as stored. This, and not the move log, is what a restart loads.

Raise VERSION with any change to `Table` or to a game's state that older snapshots would not
fit, and convert those in `load`: a match in progress must survive every upgrade.
"""

from dataclasses import replace
from typing import Any

import msgspec

from bot.storage.events import dump_event, load_event
from bot.tables import ranking
from bot.tables.table import Table

VERSION = 2


class Unreadable(Exception):
    pass


class _Snapshot(msgspec.Struct):
    version: int
    table: msgspec.Raw
    recent: list[dict[str, Any]]


def dump(table: Table) -> bytes:
    # Events go beside the table, because each has to be stored with its type.
    body = msgspec.Raw(msgspec.json.encode(replace(table, recent=())))
    return msgspec.json.encode(_Snapshot(VERSION, body, [dump_event(e) for e in table.recent]))


def load(data: bytes) -> Table:
    try:
        stored = msgspec.json.decode(data, type=_Snapshot)
        if stored.version not in (1, VERSION):
            raise Unreadable(f"it has format version {stored.version}")
        table = msgspec.json.decode(stored.table, type=Table)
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
