import pytest

from bot.rosters.faults import Flaw
from bot.rosters.reading.draft import ColumnKind, ColumnQuestion, Remark
from bot.rosters.reading.outcome import outcome
from bot.rosters.reading.sources import read_file
from tests.support.birthdays import calendar, found, from_file, remarks, skipped

AUGUST_31 = "DTSTART;VALUE=DATE:20070831"
TIME_ZONE = (
    "BEGIN:VTIMEZONE|TZID:Asia/Tokyo|BEGIN:STANDARD|DTSTART:19700101T000000|END:STANDARD"
    "|END:VTIMEZONE"
)


def read(*events, head=TIME_ZONE):
    return from_file(calendar(*events, head=head), "list.ics")


@pytest.mark.parametrize(
    "title",
    ["ミクの誕生日", "ミク 誕生日", "ミク さんの誕生日", "【誕生日】ミク", "ミク生誕祭",
     "ミク's birthday", "ミク’s 16th Birthday!", "Birthday: ミク", "🎂 ミク (2007)",
     "Happy birthday\\, ミク"],
)  # fmt: skip
def test_an_events_title_gives_the_name(title):
    result = read(f"SUMMARY;LANGUAGE=ja:{title}|{AUGUST_31}")
    assert (found(result), result.notes) == ([("ミク", 8, 31)], [])


def test_alarms_and_other_events_are_not_birthdays():
    result = read(
        f"BEGIN:VALARM|SUMMARY:Reminder|END:VALARM|SUMMARY:Miku's birthday|{AUGUST_31}",
        "SUMMARY:Dentist|DTSTART;TZID=Asia/Tokyo:20240105T100000",
        "SUMMARY:Miku's birthday party|DTSTART;VALUE=DATE:20240901",
        "SUMMARY:Miku's birthday|RECURRENCE-ID:20240831|DTSTART;VALUE=DATE:20240902",
    )
    assert found(result) == [("Miku", 8, 31)]
    assert skipped(result) == [(number, Flaw.NOT_A_BIRTHDAY) for number in (2, 3, 4)]


def test_yearly_events_that_are_only_names_are_taken_with_a_note():
    result = read(f"SUMMARY:Miku|{AUGUST_31}|RRULE:FREQ=YEARLY", "SUMMARY:Trip|DTSTART:20240105")
    assert (found(result), remarks(result)) == ([("Miku", 8, 31)], [Remark.UNMARKED_EVENTS])


def test_a_time_in_utc_falls_on_the_calendars_own_day():
    event = "SUMMARY:Miku's birthday|DTSTART:20070830T150000Z"
    assert found(read(event, head="X-WR-TIMEZONE:Asia/Tokyo")) == [("Miku", 8, 31)]
    ruled = f"{event}|RRULE:FREQ=YEARLY;BYMONTH=8;BYMONTHDAY=30"
    assert found(read(ruled, head="X-WR-TIMEZONE:Asia/Tokyo")) == [("Miku", 8, 31)]
    assert remarks(read(event)) == [Remark.UTC_EVENTS]


def test_the_last_day_of_february_is_a_leap_day():
    event = "SUMMARY:Leap's birthday|DTSTART:20230228|RRULE:FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=-1"
    assert found(read(event)) == [("Leap", 2, 29)]


def test_a_line_folded_inside_a_character_is_joined():
    data = calendar(f"SUMMARY:ミクの誕生日|{AUGUST_31}").replace(
        b"\xe3\x82\xaf", b"\xe3\r\n \x82\xaf"
    )
    assert found(from_file(data, "list.ics")) == [("ミク", 8, 31)]


def test_one_broken_event_does_not_spoil_the_rest():
    result = read("SUMMARY:Rin's birthday|DTSTART:soon", f"SUMMARY:Miku's birthday|{AUGUST_31}")
    assert (found(result), skipped(result)) == ([("Miku", 8, 31)], [(1, Flaw.NOT_A_DATE)])


@pytest.mark.parametrize(
    ("rule", "day"),
    [
        ("FREQ=YEARLY;BYMONTH=05;BYMONTHDAY=02", (5, 2)),
        ("bymonthday=2;bymonth=5;freq=yearly;until=20200101T000000Z;", (5, 2)),
        ("FREQ=YEARLY;BYMONTH=5", (5, 10)),
        ("FREQ=YEARLY;BYMONTHDAY=2", (3, 2)),
        ("FREQ=MONTHLY;INTERVAL=12;BYMONTHDAY=2", (3, 2)),
        ("FREQ=YEARLY;BYYEARDAY=60", (2, 29)),
        ("FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=29", (2, 29)),
        ("FREQ=YEARLY;BYYEARDAY=69", (3, 10)),
        ("FREQ=YEARLY;BYMONTH=5;BYMONTHDAY=2;BYDAY=FR", (5, 2)),
        ("FREQ=YEARLY;BYMONTH=8 EXRULE:FREQ=SECONDLY", (8, 10)),
        ("YEARLY", (3, 10)),
        ("FREQ=SECONDLY;BYMONTH=2;BYMONTHDAY=30", (3, 10)),
    ],
)
def test_the_date_is_where_the_recurrence_falls(rule, day):
    assert found(read(f"SUMMARY:A's birthday|DTSTART:20230310|RRULE:{rule}")) == [("A", *day)]


@pytest.mark.parametrize(
    "rule",
    ["BYMONTH=2;BYMONTHDAY=30", "BYMONTH=x", "BYMONTH=13", "BYMONTH=5;BYDAY=2SU", "BYDAY=99"],
)
def test_a_rule_that_names_no_one_day_loses_its_own_event_alone(rule):
    broken = f"SUMMARY:Rin's birthday|DTSTART:20230310|RRULE:FREQ=YEARLY;{rule}"
    result = read(broken, f"SUMMARY:Miku's birthday|{AUGUST_31}")
    assert (found(result), len(result.skipped)) == ([("Miku", 8, 31)], 1)


@pytest.mark.parametrize(
    "times",
    [
        "DTSTART;TZID=Asia/Tokyo:20240831T000000|DTEND;TZID=Asia/Tokyo:20240901T000000",
        "DTSTART:20240831T000000|DTEND:20240831T235959",
        "DTSTART:20240830T150000Z|DTEND:20240831T150000Z",
        "DTSTART:20240831T070000Z|DTEND:20240901T070000Z",
    ],
)
def test_an_event_from_midnight_to_midnight_is_all_day(times):
    assert found(read(f"SUMMARY:Miku|{times}")) == [("Miku", 8, 31)]


def test_the_owner_can_have_every_event_taken():
    events = (f"SUMMARY:Miku's birthday|{AUGUST_31}", "SUMMARY:Rin|DTSTART:20241227T100000")
    draft = read_file("a.ics", calendar(*events)).answered(ColumnQuestion(0, ColumnKind.DATES), 1)
    assert found(outcome(draft)) == [("Miku", 8, 31), ("Rin", 12, 27)]


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        ("DESCRIPTION:see quoted-printable at a.test/?a=|SUMMARY:Miku's birthday", "Miku"),
        ("SUMMARY:Re\\:Miku's birthday", "Re:Miku"),
    ],
)
def test_text_that_resembles_an_encoding_does_not_harm_a_name(lines, name):
    assert found(from_file(calendar(f"{lines}|{AUGUST_31}"), "a.ics")) == [(name, 8, 31)]
