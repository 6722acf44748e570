"""Reads iCalendar files.

Only vobject's line parser is used, here and for vCard. Its whole-file parser gives up on a file for
one bad entry, decodes every photo, and keeps each file's time zones for the life of the process.
"""

import io
import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

from dateutil.rrule import rrulestr
from vobject.base import VObjectError, getLogicalLines, textLineToContentLine
from vobject.icalendar import stringToTextValues

from bot.rosters.dates import Written, certain, unreadable, written
from bot.rosters.faults import Flaw
from bot.rosters.names import tidy
from bot.rosters.reading.cleaning import celebrant
from bot.rosters.reading.draft import Remark, Unit, noted
from bot.rosters.reading.grid import LONGEST_CELL, NAME_AND_DATE, Dated, Grid

_WANTED = re.compile(
    r"(?i)(?:\w+\.)?(BEGIN|END|SUMMARY|DTSTART|DTEND|RRULE|CATEGORIES|STATUS|RECURRENCE-ID|X-WR-\w+"
    r"|F?N|BDAY)[:;]"
)
_SAYS_BIRTHDAY = re.compile(r"birthday|誕生|バースデー|生日|생일", re.IGNORECASE)
_YEARLY = re.compile(r"YEARLY|(?=.*MONTHLY).*INTERVAL=12")
_NEAR_THE_END = 9992
"""A leap year near 9999, because dateutil follows a rule that never matches up to that year."""

Properties = dict[str, str]


def read_calendar(text: str) -> Grid:
    calendar, events = components(text, "VEVENT")
    zone = None
    with suppress(LookupError, ValueError, OSError):
        zone = ZoneInfo(calendar["X-WR-TIMEZONE"])
    titles = [celebrant(unescaped(event.get("SUMMARY", ""))[0]) for event in events]
    titled = sum(says_so for _, says_so in titles)
    yearly = [bool(_YEARLY.search(event.get("RRULE", "").upper())) for event in events]
    untitled_yearly = sum(repeats and not t[1] for repeats, t in zip(yearly, titles, strict=True))
    is_mostly_yearly = 2 * sum(yearly) > len(events)
    rows, unmarked, in_utc = [], [], []
    for number, (event, (name, says_so)) in enumerate(zip(events, titles, strict=True), 1):
        labelled = bool(_SAYS_BIRTHDAY.search(event.get("CATEGORIES", "")))
        filed = labelled or _SAYS_BIRTHDAY.search(calendar.get("X-WR-CALNAME", ""))
        began, is_all_day = _start(event, zone)
        if is_yearly := yearly[number - 1]:
            presumed = filed or untitled_yearly > titled
        # In a calendar of mostly yearly birthdays, an event that does not repeat is not a birthday.
        elif filed:
            presumed = (is_all_day or labelled) and not is_mostly_yearly
        else:
            presumed = is_all_day and not (titled or untitled_yearly)
        moved = "RECURRENCE-ID" in event or event.get("STATUS", "").upper() == "CANCELLED"
        date = unreadable(Flaw.NOT_A_BIRTHDAY)
        if (says_so or presumed) and not moved:
            date = (is_yearly and _recurs_on(event)) or began
            if not (says_so or (labelled and is_yearly) or date.fault):
                unmarked.append(number)
            if not zone and event.get("DTSTART", "").endswith("Z"):
                in_utc.append(number)
        rows.append((number, [name, Dated(date), Dated(began)]))
    notes = noted(Remark.UNMARKED_EVENTS, unmarked) + noted(Remark.UTC_EVENTS, in_utc)
    return Grid(Unit.EVENT, rows, NAME_AND_DATE, ("SUMMARY", "RRULE", "DTSTART"), notes)


def components(text: str, kind: str) -> tuple[Properties, list[Properties]]:
    """The file's own properties and those of each VEVENT or VCARD. A damaged value is blank."""
    # Time zones have a DTSTART and alarms have a SUMMARY, so keep properties by component.
    nested: list[Properties] = [{}]
    found = []
    # Vobject would take these words in a description for the parameter, and join the next line.
    text = re.sub("(?i)(?<![;=])quoted-printable", "", text)
    for line, _ in getLogicalLines(io.StringIO(text, newline=None)):
        if not (wanted := _WANTED.match(line)):
            continue
        name, value = wanted[1].upper(), ""
        with suppress(VObjectError, ValueError, LookupError):
            # Japanese phones say Shift_JIS and mean Microsoft's, which has kanji such as 髙.
            value = textLineToContentLine(re.sub("(?i)=SHIFT.JIS", "=CP932", line)).value
        value = value.strip()[:LONGEST_CELL]
        if name == "BEGIN" and value.upper() != "VCALENDAR":
            nested.append({})
            found += nested[-1:] if value.upper() == kind else []
        elif name == "END" and nested[1:]:
            nested.pop()
        else:
            nested[-1].setdefault(name, value)
    return nested[0], found


def unescaped(value: str, separator: str | None = None) -> list[str]:
    return [tidy(part) for part in stringToTextValues(value, separator, charList='\\;,:"Nn')]


def _start(event: Properties, zone: ZoneInfo | None) -> tuple[Written, bool]:
    """The day on which the event starts, and whether it is an all-day event."""
    text = event.get("DTSTART", "")
    try:
        start = datetime.fromisoformat(text)
        lasts_a_day = event.get("DTEND") == f"{start + timedelta(1):%Y%m%dT%H%M%SZ}"
        if start.tzinfo and zone:  # midnight in Japan is still the day before in UTC
            start = start.astimezone(zone)
        elif lasts_a_day and start.hour != 12:
            # A 24-hour event runs between local midnights, so its middle is on the right day.
            start += timedelta(hours=12)
    except (ValueError, OverflowError):
        return written(text.partition("T")[0]), "T" not in text
    return certain(start.month, start.day), lasts_a_day or not (start.hour or start.minute)


def _recurs_on(event: Properties) -> Written | None:
    """The day that the event's yearly rule names, or None if that is the day of DTSTART."""
    pattern = r"BY(MONTH|MONTHDAY|YEARDAY|DAY|SETPOS)=([-+,\w]+)"
    parts = dict(re.findall(pattern, event["RRULE"].upper()))
    start = next(iter(written(event.get("DTSTART", "")[:8]).meanings), None)
    if not (parts and start):
        return None
    if "DAY" in parts and "MONTHDAY" not in parts:
        return unreadable(Flaw.NO_FIXED_DAY)
    parts.pop("DAY", None)
    if "YEARDAY" not in parts:
        # Calendar programs take a missing month to be the month of DTSTART, not every month.
        parts.setdefault("MONTH", str(start.month))
    rule = "FREQ=YEARLY" + "".join(f";BY{name}={value}" for name, value in parts.items())
    try:
        first = datetime(_NEAR_THE_END, *start, tzinfo=UTC)
        days = {(one.month, one.day) for one in islice(rrulestr(rule, dtstart=first), 5)}
    except (ValueError, IndexError):
        days = set()
    if (2, 29) in days and days <= {(2, 28), (2, 29), (3, 1)}:
        return certain(2, 29)  # "the last day of February" is how calendars repeat a leap day
    if start in days:
        return None
    return certain(*days.pop()) if len(days) == 1 else unreadable(Flaw.NO_FIXED_DAY)
