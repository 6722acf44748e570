"""Reading a date as a month and a day. The year is dropped here, and goes no further."""

import re
from calendar import monthrange
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from bot.rosters.date_forms import MONTH_NAME, MONTHS, WITHOUT_DAY, folded, whole_date
from bot.rosters.faults import BadEntry, Fault, Flaw
from bot.rosters.names import tidy

LONGEST_DATE = 80
DATE_PART = re.compile(
    rf"(?:\d\d?(?:\.0+)?|[一二三四五六七八九十]{{1,3}})(?:[月日월일]|st|nd|rd|th)?|{MONTH_NAME}\.?"
)
"""A month alone, or a day alone."""
_KANJI_DIGITS = str.maketrans("〇一二三四五六七八九", "0123456789")


class MonthDay(NamedTuple):
    month: int
    day: int


class Order(IntEnum):
    """The ways to read a date written in numbers alone, the preferred way first."""

    MONTH_FIRST = 0
    DAY_FIRST = 1
    YEAR_FIRST = 2


@dataclass(frozen=True, slots=True)
class Written:
    """A date as it was written, before it is known whether the month or the day comes first."""

    readings: tuple[MonthDay | None, ...] = (None, None, None)
    """The date under each `Order`, or None where that order gives no real date."""
    fault: Fault | None = None
    """Why no order gives a real date."""

    @property
    def meanings(self) -> list[MonthDay]:
        return list(dict.fromkeys(filter(None, self.readings)))


def read_date(text: str) -> MonthDay:
    """Read one typed date. Two numbers are month then day, unless only day then month works."""
    date = written(text)
    if date.fault:
        raise BadEntry(date.fault)
    likeliest, year_first = date.meanings[0], date.readings[Order.YEAR_FIRST]
    if year_first not in (None, likeliest):
        raise BadEntry(Fault(Flaw.AMBIGUOUS, (*likeliest, *date.meanings[-1])))
    return likeliest


def written(text: str) -> Written:
    if len(text) > LONGEST_DATE:
        return unreadable(Flaw.NOT_A_DATE)
    text = folded(tidy(text))
    if not text:
        return unreadable(Flaw.NO_DATE)
    if match := whole_date(text):
        return matched(match)
    return unreadable(Flaw.NO_DAY if WITHOUT_DAY.fullmatch(text) else Flaw.NOT_A_DATE)


def from_parts(first: str, second: str, month_is_first: bool) -> Written:
    """Read a date whose month and day are in separate cells."""
    first, second = (re.sub(r"\.0+$", "", folded(part)) for part in (first, second))
    if not (first and second):
        return unreadable(Flaw.NO_DAY if first else Flaw.NO_DATE)
    if not (DATE_PART.fullmatch(first) and DATE_PART.fullmatch(second)):
        return unreadable(Flaw.NOT_A_DATE)
    if first.isdecimal() and second.isdecimal():
        return (certain if month_is_first else two_numbers)(int(first), int(second))
    if re.search("[a-z]", first + second):
        return written(f"{first} {second}")
    if first[-1] in "日일" or second[-1] in "月월":
        first, second = second, first
    return written(f"{first.rstrip('月월')}月{second.rstrip('日일')}日")


def matched(match: re.Match[str]) -> Written:
    """The meaning of a match for one of the date forms."""
    parts = match.groupdict()
    if "digits" in parts:
        return _run_together(parts["digits"])
    if "month" in parts:
        return certain(number(parts["month"]), number(parts["day"]))
    if "third" in parts:
        return _three_numbers(parts["first"], parts["second"], parts["third"])
    return two_numbers(int(parts["first"]), int(parts["second"]))


def unreadable(flaw: Flaw, *numbers: int) -> Written:
    return Written(fault=Fault(flaw, numbers))


def certain(month: int, day: int) -> Written:
    if date := _existing(month, day):
        return Written((date, date, date))
    # From 40 up, the number is more likely a year than a typo, and a year is never stored.
    if not 1 <= month <= 12:
        return unreadable(Flaw.NO_SUCH_MONTH, month) if month < 40 else unreadable(Flaw.NOT_A_DATE)
    return unreadable(Flaw.NO_SUCH_DAY, month, day) if day < 40 else unreadable(Flaw.NO_DAY)


def two_numbers(first: int, second: int) -> Written:
    month_first, day_first = _existing(first, second), _existing(second, first)
    if month_first or day_first:
        return Written((month_first, day_first, month_first))
    return certain(second, first) if first > 12 >= second else certain(first, second)


def _three_numbers(first: str, second: str, third: str) -> Written:
    """The first or the last number could be the year, if that number has two digits."""
    year_last = two_numbers(int(first), int(second))
    year_first = certain(int(second), int(third))
    readings = (
        *(year_last.readings[:2] if len(third) == 2 else (None, None)),
        year_first.readings[0] if len(first) == 2 else None,
    )
    if any(readings):
        return Written(readings)
    likelier = year_first if int(first) > 31 else year_last
    return likelier if likelier.fault else unreadable(Flaw.NOT_A_DATE)


def _run_together(digits: str) -> Written:
    if len(digits) == 8:
        if digits[4:6] in ("19", "20"):
            return two_numbers(int(digits[:2]), int(digits[2:4]))
        digits = digits[4:]
    if len(digits) == 6:
        return _three_numbers(digits[:2], digits[2:4], digits[4:])
    month, day = divmod(int(digits), 100)
    if len(digits) == 3 and (other := _existing(int(digits[:2]), int(digits[2]))):
        if _existing(month, day):
            return unreadable(Flaw.AMBIGUOUS, month, day, *other)
        month, day = other
    return certain(month, day) if 1 <= month <= 12 and day < 40 else unreadable(Flaw.NOT_A_DATE)


def _existing(month: int, day: int) -> MonthDay | None:
    exists = 1 <= month <= 12 and 1 <= day <= monthrange(2000, month)[1]  # a leap year
    return MonthDay(month, day) if exists else None


def number(text: str) -> int:
    """Read figures, a kanji numeral or a month's name as a number. Any other text gives 0."""
    if text[:3] in MONTHS:
        return MONTHS.index(text[:3]) + 1
    figures = text.replace("廿", "二十").replace("卅", "三十").translate(_KANJI_DIGITS)
    if counted := re.fullmatch(r"(\d?)十(\d?)", figures):
        return int(counted[1] or 1) * 10 + int(counted[2] or 0)
    return int(figures) if figures.isdecimal() else 0
