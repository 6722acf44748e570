"""Reads every sheet of an Excel workbook that holds birthdays, as fans keep a sheet per series."""

import io
import re
import warnings
from dataclasses import replace
from datetime import date
from functools import cache
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from bot.rosters.dates import unreadable, written
from bot.rosters.faults import Flaw, Reason, Refused
from bot.rosters.limits import FILE_ROWS
from bot.rosters.reading.draft import Draft, DraftSheet, Note, Remark
from bot.rosters.reading.grid import LONGEST_CELL, WIDEST, Dated
from bot.rosters.reading.headers import Row
from bot.rosters.reading.tables import HEADER_DEPTH, strength, table
from bot.rosters.reading.text import read_cells

# openpyxl's warnings are about styles, or quote cells, which must stay out of the log.
warnings.filterwarnings("ignore", module="openpyxl")

_EMPTY_ROWS = 2**21
"""The limit on empty rows: twice a sheet's height, because formatting alone creates rows."""


def read_workbook(data: bytes) -> Draft:
    try:
        tables = _tables(data)
    except (Refused, MemoryError):
        raise
    except Exception:  # openpyxl passes on whatever its zip and XML readers raise.
        raise Refused(Reason.DAMAGED_WORKBOOK) from None
    lists = {n: sheet for n, (_, rows) in enumerate(tables) if (sheet := _list_among_others(rows))}
    longest = max(range(len(tables)), key=lambda n: len(tables[n][1]))
    lists = lists or {longest: read_cells(tables[longest][1])}
    sheets = (replace(one, title=tables[n][0] if tables[1:] else "") for n, one in lists.items())
    left_out = (title for n, (title, _) in enumerate(tables) if n not in lists)
    return Draft(tuple(sheets), tuple(Note(Remark.SHEET_LEFT_OUT, title) for title in left_out))


def _tables(data: bytes) -> list[tuple[str, list[Row]]]:
    """The title and rows of each visible sheet that is not empty."""
    workbook: Any = openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=True, keep_links=False
    )
    tables, filled, empty = [], 0, 0
    for sheet in (sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"):
        sheet.reset_dimensions()  # some programs declare a wrong size, which would cut rows off
        rows = []
        for number, row in enumerate(sheet.iter_rows(), 1):
            if any(cells := [_text(cell) for cell in row[:WIDEST]]):
                rows.append((number, cells))
                filled += 1
            else:
                empty += 1
            if filled > FILE_ROWS + HEADER_DEPTH or empty > _EMPTY_ROWS:
                raise Refused(Reason.TOO_MANY_ROWS)
        if rows:
            tables.append((sheet.title[:31], rows))
    if not tables:
        has_hidden = any(sheet.sheet_state != "visible" for sheet in workbook.worksheets)
        raise Refused(Reason.NO_BIRTHDAYS if has_hidden else Reason.EMPTY)
    return tables


def _text(cell: Any) -> str:
    match value := cell.value:
        case None:
            return ""
        case date():
            return _date(value, cell.number_format)
        case float() if value.is_integer():
            return str(int(value))
        case int() if cell.number_format == "0000":
            return f"{value:04}"
        case float() if cell.number_format == "0.00":
            return f"{value:.2f}"
        case float() if re.fullmatch(r"(?:[1-9]|1[0-2])\.[1-3]", str(value)) and (
            late := written(f"{value}0").meanings
        ):
            # A spreadsheet also stores 2.10 as 2.1, so the day is ambiguous.
            early = written(str(value)).meanings[0]
            return Dated(unreadable(Flaw.AMBIGUOUS, *early, *late[0]), str(value))
        case _:
            return "" if cell.data_type == "e" else _unescaped(str(value)[:LONGEST_CELL])


@cache  # Cells that share a string in the file then share it in memory too.
def _unescaped(text: str) -> str:
    """Decode Excel's escapes, which are UTF-16 units. Half of an emoji's pair is dropped."""
    return unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "ignore").strip()


def _date(value: date, shown_as: str) -> str:
    if value.day == 1 and "d" not in re.sub(r"\[.*?\]", "", shown_as.lower()):
        # Only a month was typed, or 2/29 in a non-leap year, which Excel reads as February 2029.
        return "2月29日" if (value.year, value.month) == (2029, 2) else f"{value.month}月"
    return f"{value.month}月{value.day}日"


def _list_among_others(rows: list[Row]) -> DraftSheet | None:
    """Read one sheet of several. None for a sheet of notes or settings, even if it has a date."""
    try:
        sheet = read_cells(rows)
    except Refused:
        return None
    dated = sum(not cell.fault for cell in sheet.date_column.cells)
    is_headed = strength(table(rows).headings)
    return sheet if dated > (0 if is_headed else max(1, len(sheet.rows) / 2)) else None
