"""iCalendar files.

Only the library's line parser is used. Its whole-calendar parser is several times slower,
gives up on a file for one bad event, and keeps each file's time zones for the life of the process.
"""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import islice
from zoneinfo import ZoneInfo

from dateutil.rrule import rrulestr
from icalendar.parser import Contentline

from bot.rosters.dates import Written, certain, unreadable, written
from bot.rosters.faults import Flaw
from bot.rosters.names import tidy
from bot.rosters.reading.cleaning import celebrant
from bot.rosters.reading.draft import Remark, Unit, noted
from bot.rosters.reading.grid import LONGEST_CELL, NAME_AND_DATE, Dated, Grid

_WANTED = r"(?:BEGIN|END|SUMMARY|DTSTART|DTEND|RRULE|CATEGORIES|STATUS|RECURRENCE-ID|X-WR-\w+)[:;]"
_SAYS_BIRTHDAY = re.compile(r"birthday|誕生|バースデー|生日|생일", re.IGNORECASE)
_YEARLY = re.compile(r"YEARLY|(?=.*MONTHLY).*INTERVAL=12")
_NEAR_THE_END = 9992
"""A leap year. A rule that never comes true is followed until the calendar ends, in 9999."""

Properties = dict[str, str]


def read_calendar(text: str) -> Grid:
    calendar, events = _parse(text)
    zone = _zone(calendar.get("X-WR-TIMEZONE", ""))
    titles = [celebrant(tidy(event.get("SUMMARY", ""))) for event in events]
    titled = sum(says_so for _, says_so in titles)
    yearly = [bool(_YEARLY.search(event.get("RRULE", "").upper())) for event in events]
    untitled_yearly = sum(repeats and not t[1] for repeats, t in zip(yearly, titles, strict=True))
    rows, unmarked, in_utc = [], [], []
    for number, (event, (name, says_so)) in enumerate(zip(events, titles, strict=True), 1):
        labelled = bool(_SAYS_BIRTHDAY.search(event.get("CATEGORIES", "")))
        filed = labelled or _SAYS_BIRTHDAY.search(calendar.get("X-WR-CALNAME", ""))
        start, is_all_day, is_in_utc = _start(event, zone)
        if yearly[number - 1]:
            presumed = filed or untitled_yearly > titled
        elif filed:  # among yearly birthdays, what happens once is a notice
            presumed = (is_all_day or labelled) and 2 * sum(yearly) < len(events)
        else:
            presumed = is_all_day and not (titled or untitled_yearly)
        moved = "RECURRENCE-ID" in event or event.get("STATUS", "").upper() == "CANCELLED"
        began = certain(start.month, start.day) if start else written(event.get("DTSTART", "")[:8])
        date = unreadable(Flaw.NOT_A_BIRTHDAY)
        if (says_so or presumed) and not moved:
            date = (start and yearly[number - 1] and _recurs_on(event, start)) or began
            unmarked += [number] * (not (says_so or labelled or date.fault))
            in_utc += [number] * is_in_utc
        rows.append((number, [name, Dated(date), Dated(began)]))
    notes = noted(Remark.UNMARKED_EVENTS, unmarked) + noted(Remark.UTC_EVENTS, in_utc)
    return Grid(Unit.EVENT, rows, NAME_AND_DATE, ("SUMMARY", "RRULE", "DTSTART"), notes)


def _parse(text: str) -> tuple[Properties, list[Properties]]:
    # Time zones have a DTSTART, and alarms a SUMMARY, so each component keeps its own.
    components: list[Properties] = [{}]
    events = []
    for line in re.split(r"[\r\n]+", re.sub(r"(?:\r\n?|\n)[ \t]", "", text)):
        if not re.match(_WANTED, line, re.IGNORECASE):
            continue
        try:
            name, _, value = Contentline(line).parts()  # type: ignore[no-untyped-call]
        except ValueError:
            continue
        name, value = name.upper(), value.strip()[:LONGEST_CELL]
        if name == "BEGIN" and value.upper() != "VCALENDAR":
            components.append({})
            events += components[-1:] * (value.upper() == "VEVENT")
        elif name == "END" and len(components) > 1:
            components.pop()
        else:
            components[-1].setdefault(name, value)
    return components[0], events


def _zone(name: str) -> ZoneInfo | None:
    with suppress(LookupError, ValueError, OSError):
        return ZoneInfo(name)
    return None


def _start(event: Properties, zone: ZoneInfo | None) -> tuple[datetime | None, bool, bool]:
    """When it starts, whether it takes the whole day, and whether only UTC is known."""
    try:
        start = datetime.fromisoformat(event.get("DTSTART", ""))
        if start.tzinfo and zone:  # midnight in Japan is still the day before in UTC
            start = start.astimezone(zone)
        elif start.tzinfo and event.get("DTEND") == f"{start + timedelta(1):%Y%m%dT%H%M%SZ}":
            return start + timedelta(hours=12), True, False  # noon, wherever those are midnights
    except (ValueError, OverflowError):
        return None, "T" not in event.get("DTSTART", ""), False
    return start, not (start.hour or start.minute), start.tzinfo is UTC


def _recurs_on(event: Properties, start: datetime) -> Written | None:
    """The day that a yearly rule names, if it names one. DTSTART may be any day before that."""
    parts = re.findall(r"BY(?:MONTH|MONTHDAY|YEARDAY|DAY|SETPOS)=[^;]+", event["RRULE"].upper())
    if not parts:
        return None
    if not re.search("BYMONTH=|BYYEARDAY", event["RRULE"].upper()):
        parts.append(f"BYMONTH={start.month}")  # as calendars take it, rather than every month
    return _day_of(";".join(["FREQ=YEARLY", *parts]), start.month, start.day)


@cache
def _day_of(rule: str, month: int, day: int) -> Written:
    try:
        first = datetime(_NEAR_THE_END, month, day, tzinfo=UTC)
        days = {(one.month, one.day) for one in islice(rrulestr(rule, dtstart=first), 5)}
    except (ValueError, IndexError):
        days = set()
    if (2, 29) in days and days <= {(2, 28), (2, 29), (3, 1)}:
        return certain(2, 29)  # "the last day of February" is how calendars repeat a leap day
    if len(days) == 1:
        return certain(*days.pop())
    return unreadable(Flaw.NOT_A_BIRTHDAY if days else Flaw.NOT_A_DATE)
