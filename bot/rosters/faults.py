"""What can be wrong with one entry, or with a whole request. Screens put it into words."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Flaw(StrEnum):
    NO_DATE = auto()
    NOT_A_DATE = auto()
    NO_DAY = auto()
    NO_SUCH_MONTH = auto()
    """Its number is the month."""
    NO_SUCH_DAY = auto()
    """Its numbers are the month and the day."""
    AMBIGUOUS = auto()
    """Its numbers are the month and day of one reading, then those of another."""
    OTHER_ORDER = auto()
    TWO_DATES = auto()
    NO_NAME = auto()
    LONG_NAME = auto()
    NOT_A_BIRTHDAY = auto()
    NO_FIXED_DAY = auto()


@dataclass(frozen=True, slots=True)
class Fault:
    """Why an entry cannot be used. It never quotes the date, which could hold a year."""

    flaw: Flaw
    numbers: tuple[int, ...] = ()


class BadEntry(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.flaw)
        self.fault = fault


class Reason(StrEnum):
    FILE_TOO_LARGE = auto()
    UNPACKS_TOO_LARGE = auto()
    TOO_MANY_ROWS = auto()
    TOO_SLOW = auto()
    TOO_COMPLEX = auto()
    TOO_NESTED = auto()
    UNKNOWN_FORMAT = auto()
    UNKNOWN_ENCODING = auto()
    LOCKED_WORKBOOK = auto()
    DAMAGED_WORKBOOK = auto()
    BAD_SYNTAX = auto()
    EMPTY = auto()
    NO_BIRTHDAYS = auto()
    NO_NAME_COLUMN = auto()
    LIST_FULL = auto()
    ALREADY_LISTED = auto()
    NOT_LISTED = auto()
    LIST_CHANGED = auto()
    PREVIEW_GONE = auto()
    BUTTON_EXPIRED = auto()
    SHARE_GONE = auto()
    THEME_GONE = auto()
    THEME_TOO_SMALL = auto()
    THEME_TOO_LARGE = auto()
    TOO_MANY_THEMES = auto()
    THEME_QUOTA_USED = auto()
    THEMES_LEFT_FOR_MANAGERS = auto()
    ALREADY_IN_THEME = auto()
    NOT_IN_THEME = auto()


class Refused(Exception):
    """The whole request was refused, and nothing changed.

    `BAD_SYNTAX` comes with a line and the parser's words for the problem, which quote no input.
    """

    def __init__(self, reason: Reason, line: int = 0, problem: str = "") -> None:
        super().__init__(reason, line, problem)
        self.reason, self.line, self.problem = reason, line, problem
