"""Ranks a grid's columns as names and as birthdays. If the best two tie, the user is asked."""

import re
from collections.abc import Callable
from dataclasses import replace
from enum import IntEnum, auto
from functools import cache, cached_property
from itertools import pairwise
from typing import TypeVar

from bot.rosters.date_forms import folded
from bot.rosters.dates import DATE_PART, from_parts
from bot.rosters.export import HEADER as EXPORT_HEADER
from bot.rosters.export import unguarded
from bot.rosters.faults import Reason, Refused
from bot.rosters.limits import FILE_ROWS, NAME_LENGTH
from bot.rosters.names import full_name, tidy
from bot.rosters.reading.cleaning import celebrant, unmarked, without_contacts, without_years
from bot.rosters.reading.draft import DateColumn, DraftSheet, NameColumn, Note, Remark
from bot.rosters.reading.grid import SERIAL, UTC_TIME, Dated, Grid, date_in
from bot.rosters.reading.headers import PLACEHOLDER, Role, stated_order
from bot.rosters.reading.name_check import column_doubt

MOST_NAMES, MOST_DATES = 25, 10
_LETTERS_A_ROW = 200
"""Beyond this many characters a row, the lesser columns are shortened to bound a draft's size."""
_SAMPLE = 100

_READING, _KANJI = re.compile(r"[ぁ-ゖー・ ]+"), re.compile(r"[一-鿿]")
_MENTIONS_BIRTH = re.compile(r"\bborn\b|\bb\.|birth|うまれ|[年生년생]")
_FORMS = ((Remark.SERIAL_NUMBERS, SERIAL.fullmatch), (Remark.UTC_TIMES, UTC_TIME.search))

Column = TypeVar("Column", bound=NameColumn | DateColumn)


class Rank(IntEnum):
    PREFERRED = auto()
    HEADED = auto()
    LIKELY = auto()
    POSSIBLE = auto()
    LAST_RESORT = auto()
    DOUBTED = auto()


Ranks = dict[tuple[int, ...], Rank]
"""Keyed by the index of one column, or by the indexes of two columns that are read together."""


def read_grid(grid: Grid) -> DraftSheet | None:
    """The grid's candidate columns, or None unless it has both dates and names."""
    if len(grid.rows) > FILE_ROWS:
        raise Refused(Reason.TOO_MANY_ROWS)
    columns = _Columns(grid)
    date_ranks = columns.date_ranks()
    if set(date_ranks.values()) <= {Rank.DOUBTED} or not (name_ranks := columns.name_ranks()):
        return None
    dates, chosen_date = _best_first(date_ranks, columns.dates, MOST_DATES)
    names, chosen_name = _best_first(name_ranks, columns.names, MOST_NAMES)
    is_sure = chosen_name == 0 and min(name_ranks.values()) < Rank.LAST_RESORT
    if grid.headings != EXPORT_HEADER:
        names = (_without_years(names[0], is_sure), *map(_without_years, names[1:]))
    for longest in (40, 20, 10, 3):
        if sum(len(c) for column in names for c in column.cells) > _LETTERS_A_ROW * len(grid.rows):
            names = (names[0], *(_shortened(column, longest) for column in names[1:]))
    rows = tuple(number for number, _ in grid.rows)
    return DraftSheet(grid.unit, rows, names, dates, grid.notes, "", chosen_name, chosen_date)


def _best_first(
    ranks: Ranks, read: Callable[..., Column], most: int
) -> tuple[tuple[Column, ...], int | None]:
    """The columns to offer, best first, with 0 if the first is the clear choice and None if not."""
    found: dict[object, tuple[Rank, Column]] = {}
    for indexes in sorted(ranks, key=ranks.__getitem__)[:most]:
        column = read(*indexes)
        found.setdefault(column.cells, (ranks[indexes], column))
    ranked = [*found.values()]
    offered = [(rank, column) for rank, column in ranked if column.is_filled]
    # Keep the best column even if it is empty, so that Debut never replaces an empty Birthday.
    if not offered or offered[0][0] > ranked[0][0]:
        offered.insert(0, ranked[0])
    is_clear = len(offered) == 1 or offered[0][0] < offered[1][0]
    return tuple(column for _, column in offered), 0 if is_clear else None


class _Columns:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        # Cache for this grid only, because its cells hold years, which must not be kept.
        self._name = cache(self._clean_name)
        # A calendar has the date under 日付, and under 誕生日 whose birthday it is.
        if grid.having(Role.SOME_DATE) and not grid.having(Role.NAME):
            for n in grid.having(Role.BIRTHDAY):
                if self._name_rank(n) is Rank.LAST_RESORT:
                    self._grid = replace(
                        grid, roles=(*grid.roles[:n], Role.NAME, *grid.roles[n + 1 :])
                    )

    @cached_property
    def _samples(self) -> list[list[str]]:
        """Filled cells sampled from all along each column, to tell what the column holds."""
        width = max(len(self._grid.roles), *(len(cells) for _, cells in self._grid.rows), 0)
        filled = (list(filter(None, self._grid.column(index))) for index in range(width))
        spread = (cells[:: len(cells) // _SAMPLE + 1] for cells in filled)
        return [list(filter(None, map(unmarked, cells))) for cells in spread]

    def date_ranks(self) -> Ranks:
        grid, ranks = self._grid, Ranks()
        if grid.roles and not grid.headings:  # Typed lines were already divided at their dates.
            return {(index,): Rank.HEADED for index in grid.having(Role.BIRTHDAY)}
        parts = [n for n, cells in enumerate(self._samples) if _mostly(DATE_PART, cells)]
        headed, vague = grid.having(Role.BIRTHDAY), grid.having(Role.SOME_DATE)
        for index, cells in enumerate(self._samples):
            dates = [cell for cell in cells if isinstance(cell, Dated) or date_in(cell).meanings]
            # Heights and ids can pass for 0203 or 2.3, and any five digits for Excel's dates.
            plain = [cell for cell in dates if not cell.replace(".", "", 1).isdecimal()]
            likely = [cell for cell in dates if not SERIAL.fullmatch(cell)]
            if index in headed and index not in parts:
                ranks[index,] = Rank.HEADED
            elif len(likely) >= (0.4 if plain else 0.8) * max(len(cells) - 1, 1):
                rank = Rank.LIKELY if plain else Rank.POSSIBLE
                ranks[index,] = Rank.LAST_RESORT if index in grid.having(Role.ASIDE) else rank
            elif dates or index in headed + vague:
                ranks[index,] = Rank.LAST_RESORT if index in headed + vague else Rank.DOUBTED
        # Beside 誕生月, 誕生日 may hold only the day. Or one heading spans month and day.
        halves = [index for index in headed + vague if index in parts]
        pairs = list(zip(grid.having(Role.MONTH), grid.having(Role.DAY) or halves, strict=False))
        for first, second in pairwise(parts):
            if second == first + 1 and (second, first) not in pairs:
                ranks[first, second] = (
                    Rank.HEADED if first in halves and not pairs else Rank.POSSIBLE
                )
        return ranks | dict.fromkeys(pairs, Rank.HEADED)

    def dates(self, *indexes: int) -> DateColumn:
        grid, label = self._grid, self._label(indexes)
        cells = grid.column(indexes[0])
        if len(indexes) == 2:
            is_month = indexes[0] in grid.having(Role.MONTH)
            join = cache(lambda first, second: from_parts(first, second, is_month))
            return DateColumn(label, tuple(map(join, cells, grid.column(indexes[1]))))
        read = cache(lambda text: date_in(unmarked(text)))
        dates = tuple(cell.date if isinstance(cell, Dated) else read(cell) for cell in cells)
        notes = tuple(Note(remark) for remark, has_form in _FORMS if any(map(has_form, cells)))
        return DateColumn(label, dates, stated_order(grid.heading(indexes[0])), notes)

    def name_ranks(self) -> Ranks:
        grid = self._grid
        ranks: Ranks = {(n,): r for n in range(len(self._samples)) if (r := self._name_rank(n))}
        families, whole = grid.having(Role.FAMILY_NAME), grid.having(Role.NAME)
        if families and (given := grid.having(Role.GIVEN_NAME) or whole):
            # Under 苗字 and 名前, or Name and Surname, each column holds only half of a name.
            ranks |= {(index,): Rank.POSSIBLE for index in (families[0], given[0])}
            has_whole = Rank.HEADED in ranks.values()
            ranks[families[0], given[0]] = Rank.LIKELY if has_whole else Rank.HEADED
        return ranks

    def _name_rank(self, index: int) -> Rank | None:
        """None for a column that holds no text, such as numbers, ages or dates."""
        grid, cells = self._grid, self._samples[index]
        held = dict(enumerate(grid.roles)).get(index)
        doubt = column_doubt([*map(self._name, cells)], grid.heading(index))
        if held is Role.NAME and all(map(PLACEHOLDER.fullmatch, cells)):
            return Rank.LIKELY  # An empty Name column must not give way to an unrelated column.
        if cells and held in (Role.NAME, Role.STAGE_NAME):
            if doubt:
                # These doubts can be mistaken, so the user is asked if another column would do.
                may_be_names = doubt in (Remark.ONE_NAME, Remark.PLACES, Remark.SENTENCES)
                return Rank.POSSIBLE if may_be_names else Rank.LAST_RESORT
            if held is Role.NAME:
                return Rank.HEADED
            has_gaps = any(map(PLACEHOLDER.fullmatch, grid.column(index)))
            return Rank.LIKELY if has_gaps else Rank.PREFERRED
        figures = sum(cell.isdecimal() or bool(date_in(cell).meanings) for cell in cells)
        if 5 * figures >= 2 * len(cells) or doubt is Remark.NUMBERS:
            return None
        if doubt:
            return Rank.DOUBTED
        follows_kanji = index > 0 and _KANJI.search("".join(self._samples[index - 1]))
        if held in (Role.SOME_NAME, Role.GIVEN_NAME):
            return Rank.LIKELY
        is_aside = held in (Role.ASIDE, Role.BIRTHDAY, Role.MONTH, Role.DAY)
        is_reading = follows_kanji and _mostly(_READING, cells)
        return Rank.LAST_RESORT if is_aside or is_reading else Rank.POSSIBLE

    def names(self, *indexes: int) -> NameColumn:
        cells = [map(self._name, self._grid.column(index)) for index in indexes]
        names = map(self._name, map(full_name, *cells)) if len(indexes) == 2 else cells[0]
        return NameColumn(self._label(indexes), tuple(names))

    def _clean_name(self, cell: str) -> str:
        """Tidy a name. An overlong name is cut to just over the limit, so is still refused."""
        name = tidy(cell)
        # Names in the bot's own export must come back exactly as they were typed.
        if self._grid.headings != EXPORT_HEADER:
            name = tidy(without_contacts(unmarked(name)))
            name = celebrant(name)[0] or name
        return unguarded(name)[: NAME_LENGTH + 1]

    def _label(self, indexes: tuple[int, ...]) -> str:
        """The headings of one or two columns, leaving out any that is only a number."""
        headings = (without_contacts(self._grid.heading(index)) for index in sorted(indexes))
        return " + ".join(without_years(h)[:40] for h in headings if any(map(str.isalpha, h)))


def _without_years(column: NameColumn, is_names: bool = False) -> NameColumn:
    """Years of birth are never stored. A name such as Racing Miku 2020 keeps its year."""
    clean = cache(without_years)
    cells = (
        cell if is_names and not _MENTIONS_BIRTH.search(folded(cell)) else clean(cell)
        for cell in column.cells
    )
    return NameColumn(column.label, tuple(cells))


def _shortened(column: NameColumn, longest: int) -> NameColumn:
    cells = (cell if len(cell) <= longest else f"{cell[:longest]}…" for cell in column.cells)
    return NameColumn(column.label, tuple(cells))


def _mostly(pattern: re.Pattern[str], cells: list[str]) -> bool:
    return 2 * sum(bool(pattern.fullmatch(folded(cell))) for cell in cells) > len(cells)
