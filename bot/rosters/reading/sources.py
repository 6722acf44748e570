"""The ways in: a paste, or a file of any supported kind. Both block until they are done."""

import re
from pathlib import PurePosixPath

from bot.rosters.faults import Reason, Refused
from bot.rosters.limits import FILE_BYTES, FILE_ROWS
from bot.rosters.reading.decoding import decode
from bot.rosters.reading.draft import Draft
from bot.rosters.reading.text import read_text

_SPREADSHEET_TEXT = (".csv", ".tsv", ".tab")
_SUFFIXES = ("", ".txt", ".text", ".md", *_SPREADSHEET_TEXT, ".xlsx", ".xlsm", ".ics", ".ical")
_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_CALENDAR = re.compile(r"\s*BEGIN:VCALENDAR", re.IGNORECASE)
_OTHER_TEXT = re.compile(
    r'\s*+(?:%PDF|\{\\rtf|<(?:\?xml|!doctype|html|table)|BEGIN:VCARD|(?:\[\s*+)?\{\s*+")',
    re.IGNORECASE,
)


def check_file(filename: str, size: int) -> None:
    """Refuse what can be refused without downloading it."""
    if _suffix(filename) not in _SUFFIXES:
        raise Refused(Reason.UNKNOWN_FORMAT)
    if size > FILE_BYTES:
        raise Refused(Reason.FILE_TOO_LARGE)


def read_file(filename: str, data: bytes) -> Draft:
    """The content decides the format, as people rename files to make them acceptable."""
    check_file(filename, len(data))
    if data.startswith(_OLD_OFFICE):
        raise Refused(Reason.LOCKED_WORKBOOK)
    # The libraries for workbooks and calendars are large, and most bots never need them.
    if is_workbook(data):
        from bot.rosters.reading.workbooks import read_workbook

        return _checked(read_workbook(data))
    if b"BEGIN:VCALENDAR" in data[:100]:
        data = re.sub(rb"\r?\n[ \t]", b"", data)  # a line may be folded in mid-character
    text, notes = decode(data)
    if _CALENDAR.match(text):
        from bot.rosters.reading.calendars import read_calendar

        return _checked(Draft((read_calendar(text),), notes))
    if _OTHER_TEXT.match(text):
        raise Refused(Reason.UNKNOWN_FORMAT)
    sheet = read_text(text, spreadsheet=_suffix(filename) in _SPREADSHEET_TEXT)
    return _checked(Draft((sheet,), notes))


def is_workbook(data: bytes) -> bool:
    return data.startswith(_ZIP)


def read_paste(text: str) -> Draft:
    return _checked(Draft((read_text(text, spreadsheet=False),), typed=True))


def _suffix(filename: str) -> str:
    return PurePosixPath(filename).suffix.lower()


def _checked(draft: Draft) -> Draft:
    rows = sum(len(sheet.rows) for sheet in draft.sheets)
    if rows > FILE_ROWS:
        raise Refused(Reason.TOO_MANY_ROWS)
    if not rows:
        raise Refused(Reason.EMPTY)
    return draft
