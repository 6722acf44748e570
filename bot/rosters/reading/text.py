"""Reads text: as a table if it has a header or regular columns, and otherwise line by line."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from bot.rosters.date_forms import first_date, folded
from bot.rosters.faults import Reason, Refused
from bot.rosters.limits import FILE_ROWS
from bot.rosters.reading.bullets import unbulleted
from bot.rosters.reading.cleaning import unmarked
from bot.rosters.reading.columns import read_grid
from bot.rosters.reading.draft import DraftSheet, Note, Unit
from bot.rosters.reading.grid import LONGEST_CELL, WIDEST, Grid, Line
from bot.rosters.reading.headers import Role, Row
from bot.rosters.reading.headings import with_dates, with_months
from bot.rosters.reading.lines import read_lines, without_biography
from bot.rosters.reading.name_check import doubts_about_dates
from bot.rosters.reading.records import read_profiles
from bot.rosters.reading.tables import HEADER_DEPTH, strength, table

_DELIMITERS = "\t,;|，、"
# Lines to ignore: code fences, Excel's delimiter hint, Markdown table rules, bare delimiters.
_FURNITURE = re.compile(r'```\w*|"?sep=."?|[\s,;|:=\-\x00\x1a]*')
_LABEL = re.compile(r"\W*([^\W\d](?:[^\W\d]| ){0,39}?)\W*")
_HEADER = re.compile(rf"(?i)\W*(?:name|title|名前|氏名)[\s,/|\-]+(?=\w){_LABEL.pattern}")
_WIKI_TABLE = re.compile(r"^\{\||^\|-\s*$|\A\s*[|!].* (?:\|\||!!) ", re.MULTILINE)


def read_text(text: str, *, spreadsheet: bool) -> DraftSheet:
    """`spreadsheet` says that a program wrote the text, so nothing in it is a bullet."""
    physical = list(enumerate(re.split(r"[\n\u2028\u2029\x85]", text, maxsplit=30 * FILE_ROWS), 1))
    lines = [line for line in physical if not _FURNITURE.fullmatch(line[1])]
    # The limit allows for profiles, which take several lines for each person.
    if len(lines) > 10 * FILE_ROWS or len(physical) > 30 * FILE_ROWS:
        raise Refused(Reason.TOO_MANY_ROWS)
    if not spreadsheet and _WIKI_TABLE.search(text) and (rows := list(_wiki_rows(physical))):
        return read_cells(rows)
    delimiter = max(_DELIMITERS, key=lambda delimiter: _fit(lines, delimiter))
    rows = _rows(lines, delimiter)
    widths = {len(cells) for _, cells in rows}
    copied_cells = delimiter == "\t" and len(widths) == 1 and min(widths) > 2
    has_columns = (spreadsheet or copied_cells or f'"{delimiter}"' in text) and _is_regular(rows, 2)
    return (
        _profiles(lines, rows)
        or _table(rows, has_columns)
        or _table(_spaced_rows(lines), has_columns=False)
        or _loose(lines, delimiter)
    )


def read_cells(rows: list[Row]) -> DraftSheet:
    lines = [(n, "\t".join(islice(filter(None, cells), 10))[:LONGEST_CELL]) for n, cells in rows]
    sheet = _profiles(lines, rows) or _table(rows, has_columns=True) or _loose(lines, "\t")
    return replace(sheet, unit=Unit.ROW)


def _profiles(lines: list[Line], rows: list[Row]) -> DraftSheet | None:
    """Read labelled records, unless the rows are a table with a header and unlabelled cells."""
    headed = table(rows)
    filled = (list(filter(None, cells)) for _, cells in headed.rows)
    unlabelled = (cells for cells in filled if cells[1:] and not re.search("[:：]", cells[0]))
    is_table = strength(headed.headings) >= 2 and any(unlabelled)
    grid = None if is_table else read_profiles(_plain(lines))
    return read_grid(grid) if grid else None


def _table(rows: list[Row], has_columns: bool) -> DraftSheet | None:
    grid = table(rows)
    if not ((grid.headings or has_columns) and any(len(cells) > 1 for _, cells in grid.rows)):
        return None
    sheet = read_grid(grid)
    if not sheet and (grid.having(Role.BIRTHDAY) or grid.having(Role.MONTH)):
        raise Refused(Reason.NO_NAME_COLUMN)
    return sheet


def _loose(lines: list[Line], delimiter: str) -> DraftSheet:
    lines = [(number, text.strip()) for number, text in _plain(lines)]
    marks = {number: text[0] for number, text in lines}
    lines = [(n, without_biography(text)) for n, text in unbulleted(with_months(lines))]
    notes = tuple(doubts_about_dates(_date_label(lines)))
    if joined := with_dates(lines, marks):
        lines, delimiter, notes = joined[0], "\t", (*notes, Note(joined[1]))
    rows = _rows(lines, delimiter)
    sheet = read_grid(Grid(Unit.ROW, rows, notes=notes)) if _is_regular(rows, 3) else None
    # Typed lines can have regular commas by chance: "Miku, Aug 31, 2007", "Dec 27, 2007, Rin".
    if not (sheet and 5 * sum(not c.fault for c in sheet.dates[0].cells) >= 4 * (len(rows) - 1)):
        sheet = read_grid(read_lines(lines, notes))
    assert sheet, "lines always give a column of each kind"
    return sheet


def _date_label(lines: list[Line]) -> str:
    """What the lines call their dates: "Debut", if each is "Debut: 3/14" or under "Name Debut"."""
    texts = [text for _, text in lines[:HEADER_DEPTH]]
    dates = [(text, date) for text in texts if (date := first_date(folded(text)))]
    labels = {text[: date.start()] if date.end() == len(text) else "" for text, date in dates}
    is_shared = len(labels) == 1 < len(dates) and any(labels)
    label = _LABEL.fullmatch(labels.pop()) if is_shared else _HEADER.fullmatch("".join(texts[:1]))
    return label[1] if label else ""


def _plain(lines: list[Line]) -> list[Line]:
    texts = ((number, unmarked(line[: 3 * LONGEST_CELL]).rstrip()) for number, line in lines)
    return [(number, text[:LONGEST_CELL]) for number, text in texts if text]


def _wiki_rows(lines: list[Line]) -> Iterator[Row]:
    row: Row = (0, [])
    for number, line in [*lines, (0, "|-")]:
        if line.startswith(("|-", "|}")) or (row[1] and "||" in line):
            yield from [row] * any(row[1])
            row = (0, [])
        if re.match(r"[|!](?![-+}])", line):
            cells = re.split(r"\|\||!!", unmarked(line[1 : 9 * LONGEST_CELL]))
            # A cell may begin with its attributes.
            texts = [cell.rpartition("|")[2].strip()[:LONGEST_CELL] for cell in cells]
            row = (row[0] or number, [*row[1], *texts][:WIDEST])


def _spaced_rows(lines: list[Line]) -> list[Row]:
    """Split on spaces, but only under a clear header, and into three or more even columns."""
    rows = [(number, line[:LONGEST_CELL].split()) for number, line in lines]
    widths = {len(cells) for _, cells in rows}
    return rows if len(widths) == 1 and min(widths) > 2 and strength(rows[0][1]) > 1 else []


def _fit(lines: list[Line], delimiter: str) -> tuple[int, int]:
    """Score a delimiter on the first lines: by the header that it reveals, then by regularity."""
    rows = _rows(lines[: 2 * HEADER_DEPTH], delimiter)
    widths = Counter(len(cells) for _, cells in rows if len(cells) > 1)
    return strength(table(rows).headings), max(widths.values(), default=0)


def _is_regular(rows: list[Row], columns: int) -> bool:
    return 2 * sum(sum(map(bool, cells)) >= columns for _, cells in rows) > len(rows)


def _rows(lines: list[Line], delimiter: str) -> list[Row]:
    """The rows that are not empty, numbered as a spreadsheet would number them."""
    reader = csv.reader(
        (f"{line}\n" for _, line in lines), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    rows: list[Row] = []
    try:
        for cells in reader:
            # A cell with line breaks takes several lines, but only one row.
            extra_lines = reader.line_num - len(rows) - 1
            rows.append((lines[reader.line_num - 1][0] - extra_lines, cells))
    except csv.Error:
        # A stray quotation mark must not swallow the lines after it.
        if lines[1:]:
            return [row for n, line in lines for row in _rows([(n, line.strip(" "))], delimiter)]
        rows = [(lines[0][0], lines[0][1].split(delimiter))]
    clipped = ((n, [cell.strip()[:LONGEST_CELL] for cell in cells[:WIDEST]]) for n, cells in rows)
    return [row for row in clipped if any(row[1])]
