"""Lines that each hold a name and a date, in either order and with anything between them."""

import re
from collections import Counter
from enum import Enum, auto
from itertools import islice, takewhile
from typing import NamedTuple

from bot.rosters.date_forms import (
    TRIMMINGS,
    Clarity,
    Found,
    dates_in,
    first_date,
    folded,
    has_date,
    skip,
)
from bot.rosters.dates import Written, matched, unreadable, written
from bot.rosters.faults import Flaw
from bot.rosters.limits import FILE_ROWS, LIST_SIZE
from bot.rosters.names import tidy
from bot.rosters.reading.cleaning import celebrant
from bot.rosters.reading.draft import Note, Remark, Unit, noted
from bot.rosters.reading.grid import LONGEST_CELL, NAME_AND_DATE, UTC_TIME, Dated, Grid, Line
from bot.rosters.reading.headers import Row, is_heading
from bot.rosters.reading.name_check import column_doubt

_MOST_CANDIDATES = 8

_FIRM_GAP = re.compile(r"[\t,:;|、=→]")
_GAP = r"[\s,:;|/=~、，・･…‥→⇒➡\ufe0f〜\-]|\.\.+|(?<!\S)ー(?!\S)"
_GAP_BEFORE_NAME = re.compile(
    rf"(?:[=-]>|{_GAP}|[.)\]】」>』]|[\"'*`]++(?=[\s,:]|$)|(?<=日)[はが](?![ぁ-ん]))*"
)
# Matched against reversed text, because searching for a pattern that ends in `*$` is very slow.
_GAP_AFTER_NAME = re.compile(rf"(?:>[=-]|{_GAP}|[(\[【「<『]|[\"'*`]++(?!\S))*")
_WRAPPED = re.compile(r'"([^"]+)"|\'([^\']+)\'|“([^“]+)”|[「『【(（]([^「『【(（]+)[」』】)）]')
_BIOGRAPHY = re.compile(
    r"(?P<name>(?:[^()]|\([^()]*\))+)"
    r"\((?P<aside>.*(?:[,、;]|born|born .*on|b\.|誕生日:|生年月日:))? ?"
)
"""A name, and the part of a bracket that comes before the date, such as a reading or "born"."""
_STAMP = re.compile(
    r"(?:^|\W)(?:(?:updated?|exported|created|generated)(?: on| at)?|as of)$"
    r"|(?:更新|作成|出力)日?時?$"
)


class LineOrder(Enum):
    NAME_FIRST = auto()
    DATE_FIRST = auto()


class Split(NamedTuple):
    """One way to divide a line."""

    name: str
    date: Written
    side: LineOrder | None = None
    leftover: str = ""
    """Any words after the date, on a line whose name comes before the date."""
    is_quoted: bool = False


def read_lines(lines: list[Line], notes: tuple[Note, ...]) -> Grid:
    entries = ((n, one) for n, text in lines if not is_heading(text) for one in _entries(text))
    options = list(islice(entries, FILE_ROWS + 1))  # One over the limit is enough to refuse them.
    sides = Counter(splits[0].side for _, splits in options if len(splits) == 1)
    consistent = bool(sides[LineOrder.DATE_FIRST]) != bool(sides[LineOrder.NAME_FIRST])
    date_first = consistent and sides[LineOrder.DATE_FIRST]
    chosen = [(n, splits[-1] if date_first else splits[0]) for n, splits in options]
    pieces = [_names(split) for _, split in chosen]
    # If every line has two names, the second may be a given name or, if it repeats, a series.
    in_pairs = len(pieces) > 1 and all(len(names) == 2 for names in pieces)
    if in_pairs and len({names[1] for names in pieces}) < len(pieces):
        pieces = [[split.name] for _, split in chosen]
    # Words after the dates are offered as names only if the words before the dates are doubted.
    offers_rest = column_doubt([split.name for _, split in chosen[:100] if split.side])
    rows: list[Row] = []
    for (number, split), names in zip(chosen, pieces, strict=True):
        rest = split.leftover if offers_rest else ""
        rows += [(number, [name, Dated(split.date), rest]) for name in names]
    lines_with = {
        Remark.TEXT_AFTER_DATE: [n for n, one in chosen if one.leftover and not one.date.fault],
        Remark.NAME_FIRST: [n for n, splits in options if len(splits) > 1 and not consistent],
        Remark.UTC_TIMES: [n for n, text in lines if UTC_TIME.search(text)],
        Remark.UNSURE_PAIRS if in_pairs else Remark.SEVERAL_NAMES: [
            n for (n, _), names in zip(chosen, pieces, strict=True) if names[1:]
        ],
    }
    notes += tuple(note for item in lines_with.items() for note in noted(*item))
    return Grid(Unit.LINE, rows, NAME_AND_DATE, notes=notes)


def without_biography(text: str) -> str:
    """Reduce an encyclopedia's "Mira (born March 14, 2000) is a singer" to its name and date."""
    plain = folded(text)
    if "(" not in plain or not (date := first_date(plain)):
        return text
    opening = _BIOGRAPHY.fullmatch(plain[: date.start()])
    inside, _, after = plain[date.end() :].partition(")")
    is_prose = re.match(r",? (?:is|was) | ?は", after)
    if opening and (is_prose or ((opening["aside"] or "-" in inside) and not has_date(after))):
        return f"{text[: opening.end('name')]}\t{text[date.start() : date.end()]}"
    return text


def _names(split: Split) -> list[str]:
    """The names that share one date.

    A comma divides names only after the date. Before the date it is more likely "Hatsune, Miku".
    """
    between = r"[、,，;／＆]| / | & | and " if split.side is LineOrder.DATE_FIRST else "、"
    pieces = re.split(rf"(?:{between})(?! ?[JS]r\b|[^(（「【]*[)）」】])", split.name)
    names = [name for name in map(_name, pieces) if re.search(r"[^\W\d]", name)]
    return names if split.side and len(names) > 1 and not split.is_quoted else [split.name]


def _entries(text: str) -> list[list[Split]]:
    """The readings of each entry on a line. A line may have several: "Miku 8/31, Rin 12/27"."""
    pieces = [piece for piece in re.split(r"[,;、，；]| [/|] ", text) if piece.strip()]
    if 1 < len(pieces) <= LIST_SIZE:
        entries = list(takewhile(lambda splits: splits[0].side, map(_splits, pieces)))
        if len(entries) == len(pieces):
            return entries
    return [_splits(text)]


def _splits(text: str) -> list[Split]:
    """The best reading of one entry, or name-first then date-first if the two are equally good."""
    if len(text) >= LONGEST_CELL:
        return [Split("", unreadable(Flaw.LONG_NAME))]
    text = "\t".join(filter(None, map(tidy, text.split("\t"))))
    plain = folded(text)
    candidates = list(dates_in(plain))
    if any(found.clarity is Clarity.FIGURES for found in candidates):
        candidates = [found for found in candidates if found.clarity is not Clarity.DIGITS]
    if not 0 < len(candidates) <= _MOST_CANDIDATES:
        return [_failed(text, Flaw.TWO_DATES if candidates else _why_undated(plain))]
    ranked = [_split_at(found, text, plain) for found in candidates]
    best = max(rank for rank, _ in ranked)
    tied = [split for rank, split in ranked if rank == best]
    splits = []
    for side in LineOrder:
        rivals = [split for split in tied if split.side is side]
        meanings = [set(split.date.meanings) for split in rivals if not split.date.fault]
        if meanings and not set.intersection(*meanings):
            # In "Android 18 May 13", for example, the date is either 18 May or May 13.
            return [_failed(text, Flaw.TWO_DATES)]
        splits += sorted(rivals, key=lambda split: len(split.name))[:1]
    return splits or tied[:1]


def _split_at(found: Found, text: str, plain: str) -> tuple[tuple[int, ...], Split]:
    """Divide the line at one possible date. Returns a rank, higher if likelier, and the split."""
    start, end = found.match.start(), skip(TRIMMINGS, plain, found.match.end())
    head_end, tail_start = _end_of_name(plain[:start]), skip(_GAP_BEFORE_NAME, plain, end)
    head, tail = _name(text[:head_end]), _name(text[tail_start:].rstrip(",;|、，"))
    head = head.removesuffix("は") if "生まれ" in plain[start:] else head
    tail = tail if re.search(r"\w", tail) or not head else ""
    name, date = head or tail, matched(found.match)
    between = plain[head_end:start] if head else plain[end:tail_start]
    glued = not between and (plain[start - 1 : start] if head else plain[end : end + 1]).isascii()
    whole = not name and found.clarity > Clarity.DIGITS
    at_an_end = not (head and tail)
    clarity = found.clarity if re.search(r"[^\W\d]", name) else found.clarity - 1
    rank = (whole, at_an_end and not glued, clarity, not date.fault or bool(found.clarity))

    is_meant = not date.fault or date.fault.flaw in (Flaw.AMBIGUOUS, Flaw.NO_SUCH_DAY)
    if found.clarity is Clarity.DIGITS and not (at_an_end and is_meant):
        return (-1,), _failed(text, _why_undated(plain))
    if _STAMP.search(folded(name)) or tail in ("現在", "時点", "更新"):
        return rank, _failed(text, Flaw.NOT_A_BIRTHDAY)
    set_apart = _FIRM_GAP.search(between) and not _FIRM_GAP.search(folded(name))
    if (not set_apart and _hides_a_date(name)) or (head and has_date(folded(tail))):
        return rank, _failed(text, Flaw.TWO_DATES)
    side = LineOrder.NAME_FIRST if head else LineOrder.DATE_FIRST if tail else None
    return rank, Split(name, date, side, "" if at_an_end else tail, f'"{name}"' in text)


def _hides_a_date(name: str) -> bool:
    """Whether a name contains a date. Names such as March 7th and 四月一日君尋 do not count."""
    plain = folded(name)
    return any(
        not re.search(r"[a-z]", plain[match.end() : match.end() + 1])
        for clarity, match in dates_in(plain)
        if clarity is Clarity.FIGURES or (clarity is Clarity.WORDS and match.start() > 0)
    )


def _why_undated(plain: str) -> Flaw:
    last = written(re.split(r"[\s,:;、]", plain)[-1]).fault
    return Flaw.NO_DAY if last and last.flaw is Flaw.NO_DAY else Flaw.NO_DATE


def _failed(text: str, flaw: Flaw) -> Split:
    """A failed reading, named by the start of the line, up to any number that could be a year."""
    year = re.search(r"\d{4}|\d\d?[/.\-]\d|[\d〇一二三四五六七八九十元]+年|\d\d$", folded(text))
    return Split(tidy(f"{text[: year.start()]}…" if year else text), unreadable(flaw))


def _name(text: str) -> str:
    name, is_phrase = celebrant(tidy(text))
    if is_phrase:
        name = name[: _end_of_name(folded(name))]
    wrapped = _WRAPPED.fullmatch(name)
    return wrapped[wrapped.lastindex or 0].strip() if wrapped else name


def _end_of_name(plain: str) -> int:
    return len(plain) - skip(_GAP_AFTER_NAME, plain[::-1], 0)
