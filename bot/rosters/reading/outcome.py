"""The birthdays in a draft, once its columns and its order of day and month are chosen."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from bot.rosters.dates import Order, Written
from bot.rosters.faults import Fault, Flaw
from bot.rosters.names import distinct, name_fault
from bot.rosters.reading.draft import Draft, DraftSheet, Note, Remark, Unit, noted
from bot.rosters.reading.name_check import doubts_about, doubts_about_dates
from bot.rules.contract import Birthday


class Evidence(StrEnum):
    """What the dates themselves show about the order of day and month."""

    NOT_NEEDED = auto()
    SETTLED = auto()
    NONE = auto()
    CONFLICTING = auto()


class SkippedRow(NamedTuple):
    sheet: DraftSheet
    row: int
    name: str
    fault: Fault


@dataclass(frozen=True, slots=True)
class ImportOutcome:
    birthdays: list[Birthday]
    """Without duplicates, in the order of the file."""
    repeats: int
    skipped: list[SkippedRow]
    notes: list[Note]
    order: Order
    evidence: Evidence
    other_orders: list[Order]
    """The orders of day and month that the user might have meant instead."""


def outcome(draft: Draft, chosen: Order | None = None) -> ImportOutcome:
    dates = {date for sheet in draft.sheets for date in sheet.date_column.cells}
    possible, evidence = _possible_orders(draft, dates)
    order = chosen if chosen is not None and chosen in possible else possible[0]
    if evidence is Evidence.SETTLED and order is not possible[0]:
        evidence = Evidence.CONFLICTING
    birthdays, skipped, contrary = [], [], []
    for sheet in draft.sheets:
        cells = zip(sheet.rows, sheet.name_column.cells, sheet.date_column.cells, strict=True)
        for row, name, date in cells:
            day = date.readings[order]
            if not day and draft.typed and len(date.meanings) == 1:
                day = date.meanings[0]
                contrary.append(row)
            fault = date.fault or name_fault(name)
            if day and not fault:
                birthdays.append(Birthday(name, *day))
            else:
                skipped.append(SkippedRow(sheet, row, name, fault or Fault(Flaw.OTHER_ORDER)))
    unique = distinct(birthdays)
    notes = [*_doubts(draft, unique), *draft.notes, *noted(Remark.OWN_ORDER, contrary)]
    notes += [note for sheet in draft.sheets for note in (*sheet.notes, *sheet.date_column.notes)]
    others = [other for other in possible if other is not order]
    return ImportOutcome(
        unique, len(birthdays) - len(unique), skipped, notes, order, evidence, others
    )


def _doubts(draft: Draft, birthdays: list[Birthday]) -> Iterator[Note]:
    """Notes on signs that the layout was misread."""
    days = Counter((birthday.month, birthday.day) for birthday in birthdays)
    if max(days.values(), default=0) > max(2, len(birthdays) / 2):
        yield Note(Remark.ONE_DATE)
    for sheet in draft.sheets:
        rows = dict.fromkeys(zip(sheet.name_column.cells, sheet.date_column.cells, strict=True))
        names = [name for name, date in rows if not date.fault]
        yield from doubts_about(names, sheet.name_column.label)
        if names and sheet.unit is not Unit.EVENT:
            yield from doubts_about_dates(sheet.date_column.label, sheet.name_column.label)


def _possible_orders(draft: Draft, dates: set[Written]) -> tuple[list[Order], Evidence]:
    """The orders worth offering, the likeliest first."""
    if all(len(set(date.readings)) == 1 for date in dates):
        return [Order.MONTH_FIRST], Evidence.NOT_NEEDED
    cells = [date for sheet in draft.sheets for date in sheet.date_column.cells if not date.fault]
    misfits = {order: sum(not date.readings[order] for date in cells) for order in Order}
    preferred = draft.sheets[0].date_column.order
    by_result: dict[object, Order] = {}
    for order in Order:  # Orders that read every date alike count as one order.
        by_result.setdefault(tuple(date.readings[order] for date in dates), order)
    ranked = sorted(by_result.values(), key=lambda order: (misfits[order], order is not preferred))
    if draft.typed and ranked[0] is not preferred and misfits[preferred] == 1:
        # One line typed as 28/12 may be a slip, so it must not swap day and month in other lines.
        return sorted(ranked, key=lambda order: order is not preferred), Evidence.NONE
    fitting = [order for order in ranked if not misfits[order]]
    if not fitting:
        return ranked, Evidence.CONFLICTING
    if len(fitting) > 1:
        return fitting, Evidence.NONE
    if draft.typed and fitting != [Order.MONTH_FIRST]:
        return [*fitting, Order.MONTH_FIRST], Evidence.SETTLED
    return fitting, Evidence.SETTLED
