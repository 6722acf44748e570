"""Ranks a grid's columns as names and as birthdays. If the best two tie, the user is asked."""

import re
from collections.abc import Callable, Iterator
from enum import IntEnum, auto
from functools import cache, cached_property
from itertools import accumulate, islice, pairwise
from string import ascii_uppercase
from typing import TypeVar

from bot.rosters.date_forms import folded
from bot.rosters.dates import DATE_PART, from_parts
from bot.rosters.export import HEADER as EXPORT_HEADER
from bot.rosters.export import unguarded
from bot.rosters.faults import Reason, Refused
from bot.rosters.limits import FILE_ROWS, NAME_LENGTH
from bot.rosters.names import full_name, tidy
from bot.rosters.reading.cleaning import celebrant, unmarked
from bot.rosters.reading.draft import DateColumn, DraftSheet, NameColumn, Note, Remark
from bot.rosters.reading.grid import SERIAL, UTC_TIME, Dated, Grid, date_in
from bot.rosters.reading.headers import Role, stated_order

MOST_NAMES, MOST_DATES = 20, 10
_LETTERS_A_ROW = 200
"""A draft keeps columns of names only up to this many characters a row, which bounds its size."""
_SAMPLE = 100

_NOT_WORDS = re.compile(r"[\W\d_]*|\d\d?(?:[月日歳才]|st|nd|rd|th)|[\d.]+ ?(?:年|cm|kg)")
_FLAG_OR_PATH = re.compile(
    r"true|false|yes|no|y|n|[.~]*[/\\]\S+|.*\.(?:png|jpe?g|gif|webp|svg|html?)"
)
_READING, _KANJI = re.compile(r"[ぁ-ゖー・ ]+"), re.compile(r"[一-鿿]")
_PLACEHOLDER = re.compile(r"[\W_ー]*|n/a|none|same|なし|同左|同上", re.IGNORECASE)
_YEAR = re.compile(r"(?<!\d)(?:1[89]\d|20[0-3])\d(?!\d)|\d\d+(?=年)|\d(?=年(?!\w組))")
_FORMS = ((Remark.SERIAL_NUMBERS, SERIAL.fullmatch), (Remark.UTC_TIMES, UTC_TIME.search))

Column = TypeVar("Column", bound=NameColumn | DateColumn)


class Rank(IntEnum):
    PREFERRED = auto()
    HEADED = auto()
    LIKELY = auto()
    POSSIBLE = auto()
    LAST_RESORT = auto()
    ONLY_OFFERED = auto()


Ranks = dict[tuple[int, ...], Rank]
"""Keyed by the index of one column, or by the indexes of two columns that are read together."""


def read_grid(grid: Grid) -> DraftSheet | None:
    """The grid's candidate columns, or None unless it has both dates and names."""
    if len(grid.rows) > FILE_ROWS:
        raise Refused(Reason.TOO_MANY_ROWS)
    columns = _Columns(grid)
    dates, chosen_date = _best_first(columns.date_ranks(), columns.dates, MOST_DATES)
    if not dates:
        return None
    names, chosen_name = _best_first(columns.name_ranks(), columns.names, MOST_NAMES)
    if not names:
        return None
    # The columns that were not chosen may be notes with years, such as "born in 1988".
    if chosen_name is not None:
        names = (names[0], *map(_without_years, names[1:]))
    sizes = accumulate(sum(map(len, column.cells)) for column in names)
    names = names[: sum(size <= _LETTERS_A_ROW * len(grid.rows) for size in sizes)]
    rows = tuple(number for number, _ in grid.rows)
    return DraftSheet(grid.unit, rows, names, dates, grid.notes, "", chosen_name, chosen_date)


def _best_first(
    ranks: Ranks, read: Callable[..., Column], most: int
) -> tuple[tuple[Column, ...], int | None]:
    """The columns to offer, best first, with 0 if the first is the clear choice and None if not."""
    found: dict[object, tuple[Rank, Column]] = {}
    for indexes in islice(sorted(ranks, key=ranks.__getitem__), most):
        column = read(*indexes)
        found.setdefault(column.cells, (ranks[indexes], column))
    ranked = [*found.values()]
    if not ranked or ranked[0][0] is Rank.ONLY_OFFERED:
        return (), None
    offered = [(rank, column) for rank, column in ranked if column.is_filled]
    # Keep the best column even if it is empty, so that Debut never replaces an empty Birthday.
    if not offered or offered[0][0] > ranked[0][0]:
        offered.insert(0, ranked[0])
    is_clear = len(offered) == 1 or offered[0][0] < offered[1][0]
    return tuple(column for _, column in offered), 0 if is_clear else None


class _Columns:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._is_export = grid.headings == EXPORT_HEADER
        # Cache for this grid only, because its cells hold years, which must not be kept.
        self._name = cache(self._clean_name)

    @cached_property
    def _samples(self) -> list[list[str]]:
        """Filled cells sampled from all along each column, to tell what the column holds."""
        width = max(len(self._grid.roles), *(len(cells) for _, cells in self._grid.rows), 0)
        filled = (list(filter(None, self._grid.column(index))) for index in range(width))
        spread = (cells[:: len(cells) // _SAMPLE + 1] for cells in filled)
        return [list(filter(None, map(unmarked, cells))) for cells in spread]

    def date_ranks(self) -> Ranks:
        grid, ranks = self._grid, Ranks()
        parts = [n for n, cells in enumerate(self._samples) if _mostly(DATE_PART, cells)]
        headed, vague = grid.having(Role.BIRTHDAY), grid.having(Role.SOME_DATE)
        for index, cells in enumerate(self._samples):
            dates = [cell for cell in cells if date_in(cell).meanings or _is_rounded(cell)]
            # Heights and ids can pass for 0203 or 2.3, and any five digits for Excel's dates.
            plain = [cell for cell in dates if not cell.replace(".", "", 1).isdecimal()]
            likely = [cell for cell in dates if not SERIAL.fullmatch(cell)]
            if index in headed and index not in parts:
                ranks[index,] = Rank.HEADED
            elif len(likely) >= (0.4 if plain else 0.8) * max(len(cells) - 1, 1):
                rank = Rank.LIKELY if plain else Rank.POSSIBLE
                ranks[index,] = Rank.LAST_RESORT if index in grid.having(Role.ASIDE) else rank
            elif dates or index in headed + vague:
                ranks[index,] = Rank.LAST_RESORT if index in headed + vague else Rank.ONLY_OFFERED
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
        ranks: Ranks = {(index,): rank for index, rank in self._single_name_ranks()}
        families, whole = grid.having(Role.FAMILY_NAME), grid.having(Role.NAME)
        if families and (given := grid.having(Role.GIVEN_NAME) or whole):
            # Under 苗字 and 名前, or Name and Surname, each column holds only half of a name.
            ranks |= {(index,): Rank.POSSIBLE for index in (families[0], given[0])}
            has_whole = Rank.HEADED in ranks.values()
            ranks[families[0], given[0]] = Rank.LIKELY if has_whole else Rank.HEADED
        elif len(level := [n for (n,), rank in ranks.items() if rank is Rank.POSSIBLE]) > 1:
            ranks |= {
                (first, first + 1): Rank.POSSIBLE for first in level[:1] if first + 1 in level
            }
        return ranks or {(index,): Rank.HEADED for index in whole}

    def _single_name_ranks(self) -> Iterator[tuple[int, Rank]]:
        grid = self._grid
        for index, cells in enumerate(self._samples):
            words = [cell for cell in cells if not _NOT_WORDS.fullmatch(folded(cell))]
            dates = sum(bool(date_in(cell).meanings) for cell in words)
            # A column with many repeated values is a series or a species, not names.
            repeats = 3 * len(set(cells)) <= len(cells) or len(set(cells)) == 1 < len(cells)
            follows_kanji = index > 0 and _KANJI.search("".join(self._samples[index - 1]))
            is_reading = follows_kanji and _mostly(_READING, cells)
            is_flag = _mostly(_FLAG_OR_PATH, cells)
            is_aside = is_reading or index in grid.having(Role.ASIDE)
            is_headed = index in grid.having(Role.NAME) + grid.having(Role.STAGE_NAME)
            # A single cell such as N may be a character's name, and not a flag.
            if is_flag and is_headed and len(cells) > 1:
                yield index, Rank.LAST_RESORT
            elif cells and index in grid.having(Role.STAGE_NAME):
                has_gaps = any(map(_PLACEHOLDER.fullmatch, grid.column(index)))
                yield index, Rank.LIKELY if has_gaps else Rank.PREFERRED
            elif cells and index in grid.having(Role.NAME):
                yield index, Rank.LIKELY if repeats else Rank.HEADED
            elif (
                2 * len(words) <= len(cells)
                or 5 * dates >= 2 * len(cells)
                or index in grid.having(Role.BIRTHDAY)
            ):
                continue
            elif is_flag:
                yield index, Rank.ONLY_OFFERED
            elif repeats or is_aside:
                yield index, Rank.LAST_RESORT
            else:
                is_named = index in grid.having(Role.SOME_NAME) + grid.having(Role.GIVEN_NAME)
                yield index, Rank.LIKELY if is_named else Rank.POSSIBLE

    def names(self, *indexes: int) -> NameColumn:
        cells = [map(self._name, self._grid.column(index)) for index in indexes]
        if len(indexes) == 2:
            is_family = indexes[0] in self._grid.having(Role.FAMILY_NAME)
            join = full_name if is_family else "{} {}".format
            cells = [map(self._name, map(join, *cells))]
        return NameColumn(self._label(indexes), tuple(cells[0]))

    def _clean_name(self, cell: str) -> str:
        """Tidy a name. An overlong name is cut to just over the limit, so is still refused."""
        name = tidy(cell)
        # Names in the bot's own export must come back exactly as they were typed.
        if not self._is_export:
            name = tidy(unmarked(name))
            whose, is_phrase = celebrant(name)
            name = whose if is_phrase and whose else name
        return unguarded(name)[: NAME_LENGTH + 1]

    def _label(self, indexes: tuple[int, ...]) -> str:
        """The label for one or two columns: their headings, or else their letters."""
        return " + ".join(self._grid.heading(n)[:20] or _letters(n) for n in sorted(indexes))


def _is_rounded(cell: str) -> bool:
    return isinstance(cell, Dated) and cell.date.fault is not None


def _without_years(column: NameColumn) -> NameColumn:
    return NameColumn(column.label, tuple(_YEAR.sub("…", cell) for cell in column.cells))


def _mostly(pattern: re.Pattern[str], cells: list[str]) -> bool:
    return 2 * sum(bool(pattern.fullmatch(folded(cell))) for cell in cells) > len(cells)


def _letters(index: int) -> str:
    first, last = divmod(index, 26)
    return (ascii_uppercase[first - 1] if first else "") + ascii_uppercase[last]
