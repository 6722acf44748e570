"""The entry points for reading a paste or a file. Both block until they are done."""

import io
import re
import zipfile
from contextlib import suppress
from pathlib import PurePosixPath

from bot.rosters.faults import Reason, Refused
from bot.rosters.limits import FILE_BYTES, FILE_ROWS, UNPACKED_BYTES
from bot.rosters.reading.columns import read_grid
from bot.rosters.reading.documents import JSON, YAML, parse_json, parse_yaml
from bot.rosters.reading.draft import Draft, DraftSheet, Note, Remark
from bot.rosters.reading.headers import Role, role
from bot.rosters.reading.name_check import column_doubt
from bot.rosters.reading.text import read_text
from bot.rosters.reading.trees import read_tree

ENCODINGS = {
    "cp932": "Shift_JIS",
    "cp1252": "Windows-1252",
    "gb18030": "GBK",
    "cp949": "CP949",
    "cp950": "Big5",
    "cp1251": "Windows-1251",
    "euc_jp": "EUC-JP",
}
_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_DETECTED = [*_UNICODE, "cp932", "cp1252", "gb18030", "cp949", "euc_jp"]
"""Other encodings must be chosen by the user, or chardet misreads short lists as those."""
_SURE = 0.015
"""Chardet's confidence in a list of names is always low. Wrong encodings score below this."""

_SUFFIX = re.compile(r"|\.(?:txt|text|md|wiki|csv|tsv|tab|jsonl?|ya?ml|xls[xm]|ics|ical|vcf|vcard)")
_FENCE = re.compile(r"\A(\s*+)```(?:\w*(?=\n))?|```\s*+\Z")
_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OTHER_TEXT = re.compile(r"(?i)\s*+(?:%PDF|\{\\rtf|<(?:\?xml|!doctype|html|table))")


def check_file(filename: str, size: int) -> str:
    """Refuse a file by its name or size, before it is downloaded. Returns its suffix."""
    if not _SUFFIX.fullmatch(suffix := PurePosixPath(filename).suffix.lower()):
        raise Refused(Reason.UNKNOWN_FORMAT)
    if size > FILE_BYTES:
        raise Refused(Reason.FILE_TOO_LARGE)
    return suffix


def unpacked_size(data: bytes) -> int | None:
    """The unpacked size of a workbook, or None for a file that is not an archive.

    The declared size can be trusted, because zipfile never unpacks more than an archive declares.
    """
    if data.startswith(_OLD_OFFICE):
        raise Refused(Reason.LOCKED_WORKBOOK)
    if not data.startswith(_ZIP):
        return None
    try:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise Refused(Reason.DAMAGED_WORKBOOK) from None
    if not any(member.filename.startswith("xl/") for member in members):
        raise Refused(Reason.UNKNOWN_FORMAT)
    if (size := sum(member.file_size for member in members)) > UNPACKED_BYTES:
        raise Refused(Reason.UNPACKS_TOO_LARGE)
    return size


def read_file(filename: str, data: bytes, encoding: str | None = None) -> Draft:
    """Read a file. Its content decides the format, as people rename files to get them accepted."""
    suffix = check_file(filename, len(data))
    # Import late: the file libraries are large, and only the reading process needs them.
    if unpacked_size(data) is not None:
        from bot.rosters.reading.workbooks import read_workbook

        return _checked(read_workbook(data))
    if b"BEGIN:VCA" in data[:100]:
        # Unfold lines before decoding, because a fold may split a character.
        data = re.sub(rb"(?<![=\r])\r?\n[ \t]", b"", data)
    text, notes = _decode(data, encoding)
    if _OTHER_TEXT.match(text):
        raise Refused(Reason.UNKNOWN_FORMAT)
    return _checked(Draft((_read(text, suffix),), notes))


def read_paste(text: str) -> Draft:
    return _checked(Draft((_read(text, ""),), typed=True))


def _decode(data: bytes, chosen: str | None) -> tuple[str, tuple[Note, ...]]:
    import chardet

    found = chardet.detect(
        data, max_bytes=FILE_BYTES, include_encodings=_DETECTED, compat_names=False
    )
    encoding = chosen or found["encoding"] or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeError:
        is_text = chosen or found["encoding"]
        raise Refused(Reason.UNKNOWN_ENCODING if is_text else Reason.UNKNOWN_FORMAT) from None
    remark = Remark.ENCODING if chosen or found["confidence"] >= _SURE else Remark.UNSURE_ENCODING
    return text, (Note(remark, ENCODINGS[encoding]),) if encoding in ENCODINGS else ()


def _read(text: str, suffix: str) -> DraftSheet:
    if not text.strip():
        raise Refused(Reason.EMPTY)
    text = _FENCE.sub(r"\1", re.sub(r"\r\n?", "\n", text)).replace("\xa0", " ")
    is_yaml = suffix in (".yml", ".yaml")
    # A .json file with no bracket in it is some other kind of list that was renamed.
    is_json = suffix in (".json", ".jsonl") and re.search(r"[\[{]", text)
    if begins := re.match(r"(?i)\s*+BEGIN:(?:(VCARD)|VCALENDAR)", text):
        from bot.rosters.reading import calendars, contacts

        grid = (contacts.read_contacts if begins[1] else calendars.read_calendar)(text.lstrip())
    elif is_json or (not is_yaml and JSON.match(text)):
        grid = read_tree(parse_json(text))
    else:
        is_spreadsheet = suffix in (".csv", ".tsv", ".tab")
        return _yaml_or_text(text, is_yaml, is_spreadsheet)
    if grid.rows and (sheet := read_grid(grid)):
        return sheet
    has_dates = grid.rows and grid.having(Role.BIRTHDAY)
    raise Refused(Reason.NO_NAME_COLUMN if has_dates else Reason.NO_BIRTHDAYS)


def _yaml_or_text(text: str, is_declared: bool, is_spreadsheet: bool) -> DraftSheet:
    """Typed lines can be valid YAML by chance, so the reading that finds more people is taken."""
    as_yaml = None
    try:
        if is_declared or YAML.search(text[:20_000]):
            grid = read_tree(parse_yaml(text, is_declared))
            as_yaml = read_grid(grid) if grid.rows else None
    except Refused as refusal:
        if is_declared or refusal.reason is not Reason.BAD_SYNTAX:
            raise
    if not as_yaml:
        return read_text(text, spreadsheet=is_spreadsheet)
    people, names = _people_in(as_yaml), as_yaml.name_column
    is_headed = role(names.label) and 2 * sum(map(bool, names.cells)) > len(names.cells)
    # If YAML dropped a comment for each entry, those were Markdown headings that held the names.
    lost_headings = len(re.findall(r"(?m)^#+ ", text)) >= people > 0
    if is_headed:
        return as_yaml
    with suppress(Refused):
        as_text = read_text(text, spreadsheet=is_spreadsheet)
        if _people_in(as_text) > people - lost_headings:
            return as_text
    return as_yaml


def _people_in(sheet: DraftSheet) -> int:
    """How many names have a date, or 0 if they fail the check on names."""
    rows = zip(sheet.name_column.cells, sheet.date_column.cells, strict=True)
    names = [name for name, date in rows if name and not date.fault]
    return 0 if column_doubt(names) else len(names)


def _checked(draft: Draft) -> Draft:
    rows = sum(len(sheet.rows) for sheet in draft.sheets)
    if rows > FILE_ROWS:
        raise Refused(Reason.TOO_MANY_ROWS)
    if not rows:
        raise Refused(Reason.NO_BIRTHDAYS)
    return draft
