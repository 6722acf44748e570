"""Rows from a spreadsheet or from delimited text, which may have a header and titles above it."""

from itertools import islice, zip_longest

from bot.rosters.dates import written
from bot.rosters.limits import FILE_ROWS
from bot.rosters.reading.draft import Remark, Unit, noted
from bot.rosters.reading.grid import Grid
from bot.rosters.reading.headers import PLACEHOLDER, Role, Row, role

HEADER_DEPTH = 30
"""How many rows of titles and notes may come above the header."""


def table(rows: list[Row]) -> Grid:
    """Make a grid. Its header, if any, is the early row that names the most kinds of column."""
    place, headings = -1, list[str]()
    for at, (_, cells) in enumerate(rows[:HEADER_DEPTH]):
        filled = list(filter(None, cells))
        if len(filled) > 1 and strength(filled) and not any(map(_is_data, filled)):
            # Merged cells leave a header in two rows: 名前 and 誕生日 above, and 月 and 日 below.
            above = headings if place == at - 1 else []
            merged = [cell or upper for cell, upper in zip_longest(cells, above, fillvalue="")]
            if strength(merged) > strength(headings):
                place, headings = at, merged
    if not headings and _has_unknown_header(rows):
        place, headings = 0, rows[0][1]
    notes = noted(Remark.ABOVE_HEADER, [number for number, _ in rows[: max(place, 0)]])
    grid = Grid(Unit.ROW, rows[place + 1 :], tuple(map(role, headings)), tuple(headings), notes)
    return _stacked(grid)


def strength(headings: list[str] | tuple[str, ...]) -> int:
    return len(set(map(role, headings)) - {None, Role.ASIDE})


def _has_unknown_header(rows: list[Row]) -> bool:
    """Whether the first row has only words, one of them over a date, as "Song, Released" has."""
    if len(rows) < 3 or len({len(cells) for _, cells in rows[:HEADER_DEPTH]}) > 1:
        return False
    words = [cell for cell in rows[0][1] if cell]
    over_dates = (a for a, b in zip(rows[0][1], rows[1][1], strict=True) if written(b).meanings)
    is_words = len(words) > 1 and not any(map(str.isdecimal, "".join(words)))
    return is_words and not all(map(PLACEHOLDER.fullmatch, over_dates))


def _is_data(cell: str) -> bool:
    return cell.isdecimal() or bool(written(cell).meanings)


def _stacked(grid: Grid) -> Grid:
    """If several lists stand side by side under the same headings, move them into one list."""
    names = grid.having(Role.NAME)
    if len(names) < 2 or (width := names[1] - names[0]) == 1:
        return grid
    starts = range(0, len(grid.headings), width)
    if len({tuple(filter(None, grid.headings[at : at + width])) for at in starts} - {()}) > 1:
        return grid
    pieces = ((number, cells[at : at + width]) for at in starts for number, cells in grid.rows)
    rows = list(islice((row for row in pieces if any(row[1])), FILE_ROWS + 1))
    return Grid(grid.unit, rows, grid.roles[:width], grid.headings[:width], grid.notes)
