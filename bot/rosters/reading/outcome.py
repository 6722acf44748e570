"""The birthdays in a draft, once its columns are chosen and its dates put in one order."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from bot.rosters.dates import Order, Written
from bot.rosters.faults import Fault, Flaw
from bot.rosters.names import name_fault
from bot.rosters.reading.draft import Draft, Note, Remark, Sheet, noted
from bot.rules.contract import Birthday


class Evidence(StrEnum):
    """What the dates themselves say about their order."""

    NOT_NEEDED = auto()
    SETTLED = auto()
    NONE = auto()
    CONFLICTING = auto()


class Skipped(NamedTuple):
    sheet: Sheet
    row: int
    name: str
    fault: Fault


@dataclass(frozen=True, slots=True)
class ImportOutcome:
    birthdays: list[Birthday]
    """Each only once, in the order of the file."""
    repeats: int
    skipped: list[Skipped]
    notes: list[Note]
    order: Order
    evidence: Evidence
    other_orders: list[Order]
    """The orders that the owner might have meant instead."""


def outcome(draft: Draft, chosen: Order | None = None) -> ImportOutcome:
    dates = {date for sheet in draft.sheets for date in sheet.dates[0].cells}
    possible, evidence = _possible_orders(draft, dates)
    order = chosen if chosen is not None and chosen in possible else possible[0]
    if evidence is Evidence.SETTLED and order is not possible[0]:
        evidence = Evidence.CONFLICTING
    birthdays, skipped, contrary = [], [], []
    for sheet in draft.sheets:
        cells = zip(sheet.rows, sheet.names[0].cells, sheet.dates[0].cells, strict=True)
        for row, name, date in cells:
            day = date.readings[order]
            if not day and draft.typed and len(date.meanings) == 1:
                day = date.meanings[0]
                contrary.append(row)
            fault = date.fault or name_fault(name)
            if day and not fault:
                birthdays.append(Birthday(name, *day))
            else:
                skipped.append(Skipped(sheet, row, name, fault or Fault(Flaw.OTHER_ORDER)))
    unique = list(dict.fromkeys(birthdays))
    notes = [*draft.notes, *noted(Remark.OWN_ORDER, contrary)]
    notes += [note for sheet in draft.sheets for note in (*sheet.notes, *sheet.dates[0].notes)]
    others = [other for other in possible if other is not order]
    return ImportOutcome(
        unique, len(birthdays) - len(unique), skipped, notes, order, evidence, others
    )


def _possible_orders(draft: Draft, dates: set[Written]) -> tuple[list[Order], Evidence]:
    """The orders worth offering, the likeliest first."""
    if all(len(set(date.readings)) == 1 for date in dates):
        return [Order.MONTH_FIRST], Evidence.NOT_NEEDED
    cells = [date for sheet in draft.sheets for date in sheet.dates[0].cells if not date.fault]
    misfits = {order: sum(not date.readings[order] for date in cells) for order in Order}
    preferred = draft.sheets[0].dates[0].order
    by_result: dict[object, Order] = {}
    for order in Order:  # orders that read every date alike are one and the same
        by_result.setdefault(tuple(date.readings[order] for date in dates), order)
    ranked = sorted(by_result.values(), key=lambda order: (misfits[order], order is not preferred))
    fitting = [order for order in ranked if not misfits[order]]
    if not fitting:
        return ranked, Evidence.CONFLICTING
    if len(fitting) > 1:
        return fitting, Evidence.NONE
    if draft.typed and fitting != [Order.MONTH_FIRST]:
        # One line typed as 28/12 should not force 2/3 to mean something else than it does alone.
        return [*fitting, Order.MONTH_FIRST], Evidence.SETTLED
    return fitting, Evidence.SETTLED
