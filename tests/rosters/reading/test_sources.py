import io
import subprocess
import sys
import zipfile
from datetime import date

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rosters.faults import Reason, Refused
from bot.rosters.limits import FILE_BYTES, FILE_ROWS, NAME_LENGTH, UNPACKED_BYTES
from bot.rosters.reading.outcome import outcome
from bot.rosters.reading.sources import read_file
from bot.rules.toyon.spelling import DATES
from tests.support.birthdays import calendar, from_file, workbook


def archive(member, size=1):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped:
        zipped.writestr(member, bytes(size))
    return file.getvalue()


REFUSED = [
    ("photo.png", b"Miku 8/31", Reason.UNKNOWN_FORMAT),
    ("photo.csv", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), Reason.UNKNOWN_FORMAT),
    ("list.txt", b"<html>Miku 8/31", Reason.UNKNOWN_FORMAT),
    ("list.xlsx", archive("word/document.xml"), Reason.UNKNOWN_FORMAT),
    ("list.xlsx", archive("xl/workbook.xml"), Reason.DAMAGED_WORKBOOK),
    ("list.xlsx", archive("xl/workbook.xml", UNPACKED_BYTES + 1), Reason.UNPACKS_TOO_LARGE),
    ("list.xlsx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", Reason.LOCKED_WORKBOOK),
    ("list.csv", b"x" * (FILE_BYTES + 1), Reason.FILE_TOO_LARGE),
    ("list.csv", b"A,1/2\n" * (FILE_ROWS + 1), Reason.TOO_MANY_ROWS),
    ("list.csv", b"", Reason.EMPTY),
    ("list.csv", b"Name,Birthday\n", Reason.NO_BIRTHDAYS),
    ("list.json", b'[{"name": "Miku"}]', Reason.NO_BIRTHDAYS),
    ("list.json", b"[]", Reason.NO_BIRTHDAYS),
    ("list.ics", calendar(), Reason.NO_BIRTHDAYS),
    ("list.vcf", b"BEGIN:VCARD\nFN:Miku\nEND:VCARD", Reason.NO_BIRTHDAYS),
    ("list.csv", b"Age,Birthday\n16,8/31", Reason.NO_NAME_COLUMN),
    ("list.csv", "初音ミク,8/31\n鏡音リ".encode()[:-1], Reason.UNKNOWN_ENCODING),
]


@pytest.mark.parametrize(("filename", "data", "reason"), REFUSED, ids=[r for *_, r in REFUSED])
def test_a_file_that_cannot_be_used_is_refused_with_the_reason(filename, data, reason):
    with pytest.raises(Refused) as refusal:
        read_file(filename, data)
    assert refusal.value.reason is reason


def test_the_header_does_not_count_towards_the_row_limit():
    assert from_file("Name,Birthday\n" + "A,1/2\n" * FILE_ROWS).repeats == FILE_ROWS - 1


SAMPLES = {
    "list.csv": "As of 1987,\n名前,生年月日,年\nミク,1987/8/31,1987\nリン,1987/2/30,".encode(),
    "list.txt": b"1. Miku 1987-08-31\nRin (1987) 12/27\nLen 1987\nLuka 1/30/1987 3/4/1987",
    "list.json": b'[{"name": "Miku", "year": 1987, "born": "1987-08-31"}]',
    "list.yml": b"- name: Miku\n  year: 1987\n  born: 1987-08-31",
    "list.vcf": b"BEGIN:VCARD\nFN:Miku\nBDAY:19870831\nEND:VCARD",
    "list.ics": calendar("SUMMARY:Miku's birthday (1987)|DTSTART:19870831"),
    "list.xlsx": workbook(list=[["Name", "Born"], ["Miku", date(1987, 8, 31)], ["Rin", 1987]]),
}


@pytest.mark.parametrize("filename", SAMPLES)
def test_a_draft_holds_no_year(filename):
    stored = msgspec.json.encode(read_file(filename, SAMPLES[filename]))
    assert b"[8,31]" in stored
    assert b"87" not in stored


@st.composite
def damaged_samples(draw):
    data = draw(st.sampled_from(list(SAMPLES.values())))
    start = draw(st.integers(0, len(data)))
    return data[:start] + draw(st.binary(max_size=4)) + data[start + draw(st.integers(0, 8)) :]


PIECES = [
    *',;\t\n\n" -/.:(',
    "1",
    "12",
    "2/3",
    "May",
    "name",
    "誕生日",
    "月",
    "日",
    "姓",
    "名",
    "ミク",
    "5月",
    "【",
    "|",
    "[",
    "]",
    "{",
    "}",
    "{|",
]
TABLE_LIKE = st.lists(st.sampled_from(PIECES), max_size=30).map(lambda p: "".join(p).encode())


@settings(max_examples=400)
@given(st.binary() | damaged_samples() | TABLE_LIKE, st.sampled_from(["a.csv", "a.txt", "a.yml"]))
def test_any_bytes_give_valid_birthdays_or_a_refusal(data, filename):
    try:
        draft = read_file(filename, data)
    except Refused:
        return
    while draft.question:
        draft = draft.answered(draft.question, -1)
    for birthday in outcome(draft).birthdays:
        assert 0 < len(birthday.name) <= NAME_LENGTH
        assert (birthday.month, birthday.day) in DATES


def test_the_libraries_for_file_formats_load_only_when_needed():
    script = (
        "import sys; from bot.rosters.reading.sources import read_file;"
        "read_file('a.csv', b'A,1/2'); print({'openpyxl', 'vobject', 'yaml'} & set(sys.modules))"
    )
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert ran.stdout.strip() == b"set()"
