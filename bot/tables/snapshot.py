"""A table as stored. This, and not the move log, is what a restart loads.

Raise VERSION with any change to `Table` or to a game's state that older snapshots would not
fit, and convert those in `load`: a match in progress must survive every upgrade.
"""

from dataclasses import replace
from typing import Any

import msgspec

from bot.storage.events import dump_event, load_event
from bot.tables.kinds import Kind
from bot.tables.table import Attendance, Table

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
    left_alone: tuple[int, ...] = ()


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
        return replace(
            table,
            state=msgspec.convert(state, table.rules.state_type | None),
            recent=tuple(load_event(table.terms.game, event) for event in stored.recent),
        )
    except (msgspec.MsgspecError, ValueError, KeyError, TypeError) as error:
        # Only the error's type: its text could quote a card or a name, and this is for the log.
        raise Unreadable(type(error).__name__) from None


def _from_version_2(table: Table, old: _Table2) -> Table:
    kind = Kind.PRACTICE if old.terms.is_practice else Kind.ORDINARY
    if old.terms.in_tournament:
        kind = Kind.FINAL if old.terms.is_final else Kind.TOURNAMENT
    table = replace(table, terms=replace(table.terms, kind=kind), public_event_count=old.told)
    is_shared_match = table.state is not None and len(table.humans) > 1
    return _with_attendance(table, old.left_alone) if is_shared_match else table


def _with_attendance(table: Table, left_alone: tuple[int, ...]) -> Table:
    """Work out who had walked out, which versions 1 and 2 did not store.

    `left_alone` lists, earliest first, the seats that had been the only one present and had not
    moved in company since. Those seats kept their points, even while two others played on.
    """
    people = [table.seat_of(user_id) for user_id in table.humans]
    present = [table.seat_of(user_id) for user_id in table.present]
    alone = [index for index in left_alone if not table.seats[index].kicked]
    is_fixed = bool(alone) and len({*present} - {*alone}) < 2
    stayed = alone[:1] if is_fixed else present or [table.seat_of(table.host)]
    for index in people:
        seat = table.seats[index]
        if index in stayed:
            attendance = Attendance.STAYED
        elif table.policy.scores_for_tournament and (seat.excuse or not seat.own_turns):
            attendance = Attendance.ABSENT
        else:
            attendance = Attendance.WALKED_OUT
        keeps_points = index in alone and not is_fixed
        table = table.with_seat(index, attendance=attendance, keeps_points=keeps_points)
    return table
