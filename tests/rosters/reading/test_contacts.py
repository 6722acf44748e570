import msgspec
import pytest

from bot.rosters.faults import Flaw
from bot.rosters.reading.sources import read_file
from tests.support.birthdays import found, from_file, from_paste, skipped


def cards(*contacts):
    """A vCard file. Each contact is its lines, with a bar between them."""
    return "".join(f"BEGIN:VCARD|{one}|END:VCARD|" for one in contacts).replace("|", "\r\n")


def printable(text, encoding):
    return "".join(f"={byte:02X}" for byte in text.encode(encoding))


@pytest.mark.parametrize(
    "birthday",
    ["BDAY:1999-03-14", "BDAY:19990314", "BDAY:--0314", "BDAY;VALUE=date:--03-14",
     "BDAY;X-APPLE-OMIT-YEAR=1604:1604-03-14", "bday:19990314T231000Z",
     "item1.BDAY:1999-03-14T00:00:00+09:00", "BDAY;VALUE=text:March 14"],
)  # fmt: skip
def test_a_birthday_is_read_as_each_phone_writes_it(birthday):
    text = cards(f"VERSION:3.0|FN:Mira Holt|{birthday}")
    for result in (from_file(text, "a.vcf"), from_paste(text)):
        assert (found(result), result.notes) == ([("Mira Holt", 3, 14)], [])


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        ("N:Holt;Mira;;;", "Mira Holt"),
        ("N:髙橋;みお;;;", "髙橋 みお"),
        ("N:髙橋;みお;;;|FN:みお 髙橋", "髙橋 みお"),
        ("N:;Mira", "Mira"),
        ("N:Holt", "Holt"),
        ("FN:Holt\\, Mi| ra", "Holt, Mira"),
        (
            f"FN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:=E3=81=|=BF{printable('お', 'utf-8')}",
            "みお",
        ),
        (f"N;CHARSET=SHIFT_JIS;QUOTED-PRINTABLE:{printable('髙橋', 'cp932')};;;;", "髙橋"),
        ("PHOTO;ENCODING=BASE64;JPEG:/9j/4AAQ| SkZJRg=||FN:Mira", "Mira"),
    ],
)
def test_a_name_is_read_as_each_phone_writes_it(lines, name):
    assert found(from_file(cards(f"VERSION:2.1|{lines}|BDAY:--0314"), "a.vcf")) == [(name, 3, 14)]


def test_a_file_may_be_in_shift_jis_throughout():
    data = cards("VERSION:2.1|N;CHARSET=SHIFT_JIS:山田;太郎;;;|BDAY:19990314").encode("cp932")
    assert found(from_file(data, "a.vcard")) == [("山田 太郎", 3, 14)]


def test_a_damaged_card_is_listed_and_a_card_with_no_birthday_is_not():
    text = cards(
        "FN:Dentist|TEL:1",
        "FN;CHARSET=NONE;ENCODING=QUOTED-PRINTABLE:=FF|BDAY:--0102",
        "FN:Ida|BDAY;--0102",
        "FN:Teo|stray words|BDAY:--1125|BEGIN:VCARD|FN:Mira|BDAY:--0314",
    )
    result = from_file(text, "a.vcf")
    assert found(result) == [("Teo", 11, 25), ("Mira", 3, 14)]
    assert skipped(result) == [(2, Flaw.NO_NAME), (3, Flaw.NO_DATE)]


def test_nothing_but_names_months_and_days_reaches_the_draft():
    text = cards(
        "FN:Mira|TEL:555|EMAIL:m555@a.test|ADR:;;555 Elm|NOTE:555|BDAY:1555-03-14",
        "FN:+81 90-5555-0000|BDAY:--0102",
        "FN:+81 (90) 5555.0000|BDAY:--0102",
        "FN:０９０－５５５５－００００|BDAY:--0102",
        "FN:m555@a.test|BDAY:--0102",
    )
    stored = msgspec.json.encode(read_file("a.vcf", text.encode()))
    assert b"Mira" in stored
    assert b"555" not in stored
    assert "５５５".encode() not in stored
