"""The table of cells that every format is turned into."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from bot.rosters.dates import Written, certain, written
from bot.rosters.reading.draft import Note, Unit
from bot.rosters.reading.headers import Role, Row

Line = tuple[int, str]
"""A line's number and its text."""

WIDEST = 256
LONGEST_CELL = 300
"""Columns and characters beyond these two limits are ignored."""
SERIAL = re.compile(r"(\d{5})(?:\.\d+)?")
UTC_TIME = re.compile(
    r"\d[T ](?!0?0:00|12:00[:0.]* ?AM)\d\d?:[\d:.]+(?: ?[AP]M)?"
    r" ?(?:Z\b|(?:UTC|GMT)(?![-+]0?[1-9])|[-+]00(?::?00)?\b)",
    re.IGNORECASE,
)
"""A program that saves a local midnight in UTC can move it to the day before."""
NAME_AND_DATE = (Role.NAME, Role.BIRTHDAY)


@dataclass
class Grid:
    unit: Unit
    rows: list[Row]
    roles: tuple[Role | None, ...] = ()
    """What each column is known to hold. The tuple may be shorter than a row."""
    headings: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()

    def having(self, role: Role) -> list[int]:
        return [index for index, held in enumerate(self.roles) if held is role]

    def column(self, index: int) -> list[str]:
        return [cells[index] if index < len(cells) else "" for _, cells in self.rows]

    def heading(self, index: int) -> str:
        return self.headings[index] if index < len(self.headings) else ""


class Dated(str):
    """A cell that the format's reader has already parsed, as a date or as a fault."""

    date: Written

    def __new__(cls, date: Written, text: str = "0/0") -> "Dated":
        cell = super().__new__(cls, text)
        cell.date = date
        return cell


def date_in(cell: str) -> Written:
    if isinstance(cell, Dated):
        return cell.date
    if serial := SERIAL.fullmatch(cell):
        day = date(1899, 12, 30) + timedelta(int(serial[1]))
        return certain(day.month, day.day)
    return written(re.sub(r"^(\d{3,8})\.0$", r"\1", cell))
