"""What was found in a file or a paste, reduced to the columns that could be names and dates."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import NamedTuple

from bot.rosters.dates import MonthDay, Order, Written
from bot.rules.contract import Birthday


class Remark(StrEnum):
    """An assumption made while reading, which the preview must tell the user about."""

    ENCODING = auto()
    ABOVE_HEADER = auto()
    SHEET_LEFT_OUT = auto()
    SERIAL_NUMBERS = auto()
    TEXT_AFTER_DATE = auto()
    NAME_FIRST = auto()
    TWO_LINES_EACH = auto()
    UNMARKED_EVENTS = auto()
    OWN_ORDER = auto()
    UNDER_HEADINGS = auto()
    SEVERAL_NAMES = auto()
    LINES_LEFT_OUT = auto()
    # The remarks below suggest that the whole reading may be wrong.
    UNSURE_ENCODING = auto()
    UNSURE_HEADINGS = auto()
    UNSURE_PAIRS = auto()
    UTC_TIMES = auto()
    UTC_EVENTS = auto()
    OTHER_DATES = auto()
    ONE_DATE = auto()
    ONE_NAME = auto()
    NO_NAMES = auto()
    LONE_NAME = auto()
    OTHER_FIELD = auto()
    NUMBERS = auto()
    DETAILS = auto()
    PLACES = auto()
    SENTENCES = auto()
    NOT_NAMES = auto()


@dataclass(frozen=True, slots=True)
class Note:
    remark: Remark
    subject: str = ""
    rows: tuple[int, ...] = ()


def noted(remark: Remark, rows: list[int]) -> tuple[Note, ...]:
    """A note about some rows, or no note if `rows` is empty."""
    return (Note(remark, rows=tuple(rows)),) if rows else ()


@dataclass(frozen=True, slots=True)
class NameColumn:
    label: str
    cells: tuple[str, ...]

    @property
    def is_filled(self) -> bool:
        return any(self.cells)


@dataclass(frozen=True, slots=True)
class DateColumn:
    label: str
    cells: tuple[Written, ...]
    order: Order = Order.MONTH_FIRST
    """The order of day and month to assume if no row settles it. A heading may state the order."""
    notes: tuple[Note, ...] = ()

    @property
    def is_filled(self) -> bool:
        return any(not cell.fault for cell in self.cells)


class Unit(StrEnum):
    """What the numbers of a sheet's rows count."""

    ROW = auto()
    LINE = auto()
    EVENT = auto()
    ENTRY = auto()


@dataclass(frozen=True, slots=True)
class DraftSheet:
    unit: Unit
    rows: tuple[int, ...]
    names: tuple[NameColumn, ...]
    dates: tuple[DateColumn, ...]
    notes: tuple[Note, ...] = ()
    title: str = ""
    """Empty unless the file has several sheets."""
    chosen_names: int | None = None
    chosen_dates: int | None = None
    """Indexes into `names` and `dates`. None until the user chooses, if there is a choice."""

    @property
    def name_column(self) -> NameColumn:
        return self.names[self.chosen_names or 0]

    @property
    def date_column(self) -> DateColumn:
        return self.dates[self.chosen_dates or 0]


class ColumnKind(StrEnum):
    NAMES = auto()
    DATES = auto()


class ColumnQuestion(NamedTuple):
    sheet: int
    wanted: ColumnKind


@dataclass(frozen=True, slots=True)
class Draft:
    sheets: tuple[DraftSheet, ...]
    notes: tuple[Note, ...] = ()
    typed: bool = False
    """Whether the text was pasted. Pasted lines may each order day and month differently."""

    @classmethod
    def of(cls, birthdays: Sequence[Birthday]) -> "Draft":
        """Birthdays that need no reading, such as those of another list."""
        names = NameColumn("", tuple(one.name for one in birthdays))
        dates = DateColumn(
            "", tuple(Written((MonthDay(b.month, b.day),) * len(Order)) for b in birthdays)
        )
        return cls(
            (DraftSheet(Unit.ENTRY, tuple(range(1, len(birthdays) + 1)), (names,), (dates,)),)
        )

    @property
    def question(self) -> ColumnQuestion | None:
        """The first choice of column that the user still has to make, if any."""
        for number, sheet in enumerate(self.sheets):
            if sheet.chosen_names is None and len(sheet.names) > 1:
                return ColumnQuestion(number, ColumnKind.NAMES)
            if sheet.chosen_dates is None and len(sheet.dates) > 1:
                return ColumnQuestion(number, ColumnKind.DATES)
        return None

    def answered(self, question: ColumnQuestion, column: int) -> "Draft":
        sheets = list(self.sheets)
        sheet = sheets[question.sheet]
        if question.wanted is ColumnKind.NAMES:
            sheets[question.sheet] = replace(sheet, chosen_names=range(len(sheet.names))[column])
        else:
            sheets[question.sheet] = replace(sheet, chosen_dates=range(len(sheet.dates))[column])
        return replace(self, sheets=tuple(sheets))
