"""Reading when a tournament starts, as people type it in English or Japanese."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from enum import Enum, auto

from bot.rosters.date_forms import folded
from bot.rosters.dates import number, written
from bot.rosters.names import tidy

FURTHEST_AHEAD = timedelta(days=60)
LONGEST_TEXT = 60
JUST_MISSED = timedelta(hours=2)
"""A time with no day that passed this recently is more likely a mistake than meant for tomorrow."""

_TRIMMINGS = re.compile(r"^(?:starts?|from|on)\b|(?:から|より|開始|スタート|頃|ごろ|[~〜\s.。])+$")
_TIMESTAMP = re.compile(r"<t:(\d{1,10})(?::\w)?>")
_FROM_NOW = re.compile(
    r"(?=in |.*(?:後|later)$|\d+ ?m)(?:in )?"
    r"(?:(?P<hours>\d{1,3}|an?) ?(?:h|hrs?|hours?|時間)(?P<half>半)? ?)?"
    r"(?:(?P<minutes>\d{1,4}) ?(?:m|mins?|minutes?|分))? ?(?:後|later)?"
)
_ZONE = re.compile(r" ?\(?(?:(?P<japan>jst)|(?:utc|gmt)(?P<offset>[+-]1?\d)?)\)?$")
_OTHER_ZONE = re.compile(r"[\dm] (?!sat)[a-z]{1,3}t$")
_KANJI_NUMBER = re.compile(r"[一二三四五六七八九十]+(?=[時分])")
_CLOCK = re.compile(
    r"(?:(?P<before>午前|午後|今朝|朝|昼|夕方|今夜|今晩|深夜|夜|晩|[ap]m)の? ?)?"
    r"(?<![\d/:])(?P<hour>\d\d?)"
    r"(?:[:.](?P<minute>\d\d)(?::\d\d)?(?![\d/.:時])"
    r"|時 ?(?:(?P<minutes>\d\d?)分?(?![\d/月])|(?P<half>半))?"
    r"|(?= ?(?:[ap](?:\.?m|$)|o'clock|tonight)))"
    r"(?: ?(?P<after>[ap])(?:\.?m\b\.?|$)| ?o'clock)?"
)
_BARE_CLOCK = re.compile(r"(?:^|(?<= ))(?P<hour>\d\d?)(?P<minute>\d\d)?$")
_IN_FIGURES = {
    "noon": " 12:00",
    "正午": " 12:00",
    "midnight": " 24:00",
    "half an hour": "30 minutes",
    **dict.fromkeys(("right now", "now", "今すぐ", "いますぐ"), "in 0 minutes"),
}
_AROUND_DAY = re.compile(r"^(?:[\s,]|on |this )+|(?:[\s,、の@]|\bat|(?<=\d)t)+$")
_DAYS_AHEAD = {
    **dict.fromkeys(("today", "tonight", "evening", "今日", "きょう", "本日"), 0),
    **dict.fromkeys(("tomorrow", "tomorrow night", "明日", "あした", "あす"), 1),
    **dict.fromkeys(("明後日", "あさって"), 2),
}
_WEEKDAYS = (
    "mon(?:day)?|月",
    "tue(?:s|sday)?|火",
    "wed(?:nesday)?|水",
    "thu(?:rs?|rsday)?|木",
    "fri(?:day)?|金",
    "sat(?:urday)?|土",
    "sun(?:day)?|日",
)
_DAY_OF_MONTH = re.compile(r"(?:the )?(\d\d?)(?:日|st|nd|rd|th)")
_YEAR = re.compile(r"(?<!\d)20\d\d(?!\d)")


class TimeFlaw(Enum):
    NOT_A_TIME = auto()
    NO_TIME_OF_DAY = auto()
    MORNING_OR_EVENING = auto()
    UNKNOWN_ZONE = auto()
    HAS_PASSED = auto()
    TOO_FAR_AHEAD = auto()


class BadTime(Exception):
    def __init__(self, flaw: TimeFlaw) -> None:
        self.flaw = flaw


def read_start(typed: str, now: datetime) -> datetime:
    """The next moment that fits the text, in UTC. `now` is in the time zone to read the text in."""
    if len(typed) > LONGEST_TEXT:
        raise BadTime(TimeFlaw.NOT_A_TIME)
    text = _in_figures(typed)
    moment = _without_a_zone(text, now)
    readings = [moment] if moment else _readings(text, now)
    # Times are typed to the minute, so the current minute does not count as past.
    ahead = [one for one in readings if one > now.astimezone(UTC) - timedelta(minutes=1)]
    if not ahead:
        raise BadTime(TimeFlaw.HAS_PASSED)
    if near := [one for one in ahead if one <= now + FURTHEST_AHEAD]:
        return near[0]
    # A date that has just passed is a mistake, and does not mean that date next year.
    is_recent = any(now - FURTHEST_AHEAD < one < now for one in readings)
    raise BadTime(TimeFlaw.HAS_PASSED if is_recent else TimeFlaw.TOO_FAR_AHEAD)


def zone_read_in(typed: str, now: datetime) -> tzinfo | None:
    """The zone in which `read_start` reads the text, or None if the time needs no zone."""
    text = _in_figures(typed)
    if _without_a_zone(text, now):
        return None
    named = _ZONE.search(text)
    return _zone(named) if named else now.tzinfo


def _in_figures(typed: str) -> str:
    text = _TRIMMINGS.sub("", folded(tidy(typed))).strip()
    for words, figures in _IN_FIGURES.items():
        text = text.replace(words, figures)
    return _KANJI_NUMBER.sub(lambda kanji: str(number(kanji[0])), text)


def _zone(named: re.Match[str]) -> timezone:
    return timezone(timedelta(hours=9 if named["japan"] else int(named["offset"] or 0)))


def _without_a_zone(text: str, now: datetime) -> datetime | None:
    """A timestamp or a time from now, which is the same moment in every zone."""
    if stamp := _TIMESTAMP.fullmatch(text):
        return datetime.fromtimestamp(int(stamp[1]), UTC)
    if (wait := _FROM_NOW.fullmatch(text)) and (wait["hours"] or wait["minutes"]):
        hours = 1 if wait["hours"] in ("a", "an") else int(wait["hours"] or 0)
        minutes = int(wait["minutes"] or 0) + 30 * bool(wait["half"])
        return now.astimezone(UTC) + timedelta(hours=hours, minutes=minutes)
    return None


def _readings(text: str, now: datetime) -> list[datetime]:
    """The moments that a time of day could mean, the likeliest first."""
    if zone := _ZONE.search(text):
        text, now = text[: zone.start()], now.astimezone(_zone(zone))
    elif _OTHER_ZONE.search(text):
        raise BadTime(TimeFlaw.UNKNOWN_ZONE)
    # 12.27 could be a date or a time. People type the time last, so take the last match.
    clock = [*_CLOCK.finditer(text)][-1:] or [*_BARE_CLOCK.finditer(text)]
    if not clock or (clock[0].re is _BARE_CLOCK and written(text).meanings and " " in text):
        raise BadTime(TimeFlaw.NO_TIME_OF_DAY if _days(text, now.date()) else TimeFlaw.NOT_A_TIME)
    day = _AROUND_DAY.sub("", f"{text[: clock[0].start()]} {text[clock[0].end() :]}")
    return _on_days(clock[0].groupdict(), day, now)


def _on_days(clock: dict[str, str], day: str, now: datetime) -> list[datetime]:
    today = now.date()
    # Yesterday is included because 25:00, typed just after midnight, means 1:00 today.
    days = _days(day, today) if day else [today + timedelta(days=n) for n in (-1, 0, 1)]
    hour = int(clock["hour"])
    minute = 30 if clock.get("half") else int(clock["minute"] or clock.get("minutes") or 0)
    if not days or hour > 29 or minute > 59:
        raise BadTime(TimeFlaw.NOT_A_TIME)
    part = (
        clock.get("before") or clock.get("after") or ("夜" if "ni" in day or "eve" in day else "")
    )
    since_midnight = timedelta(hours=_hour_of_day(hour, part), minutes=minute)
    could_be_evening = not part and hour < 12 and not clock["hour"].startswith("0")
    morning = _at(today, since_midnight, now.tzinfo)
    if could_be_evening and morning < now < morning + timedelta(hours=12):
        if not day:
            raise BadTime(TimeFlaw.MORNING_OR_EVENING)
        if days == [today]:
            since_midnight += timedelta(hours=12)
    moments = [_at(one, since_midnight, now.tzinfo) for one in days]
    if not day and any(timedelta(minutes=1) <= now - one < JUST_MISSED for one in moments):
        raise BadTime(TimeFlaw.HAS_PASSED)
    return moments


def _hour_of_day(hour: int, part: str) -> int:
    """The hour on a 24-hour clock. The small hours at the end of a night are 24 or more."""
    if hour > 12 or not part:
        return hour
    if part in ("午前", "今朝", "朝", "am", "a"):
        return hour % 12
    if part.endswith(("夜", "晩")) and hour % 12 < 5:
        return hour % 12 + 24
    return hour if part == "昼" and hour > 9 else hour % 12 + 12


def _days(text: str, today: date) -> list[date]:
    if text in _DAYS_AHEAD:
        return [today + timedelta(days=_DAYS_AHEAD[text])]
    coming = [today + timedelta(days=n) for n in range(FURTHEST_AHEAD.days + 2)]
    for weekday, names in enumerate(_WEEKDAYS):
        named = rf"(?:(今週|来週|next)の? ?)?(?:{names})(?:曜日?| night| evening)?"
        if week := re.fullmatch(named, text):
            skipped = {"来週": 7 - today.weekday(), "next": 1}.get(week[1], 0)
            return [day for day in coming[skipped:] if day.weekday() == weekday]
    if of_month := _DAY_OF_MONTH.fullmatch(text):
        return [day for day in coming if day.day == int(of_month[1])]
    years = [int(year) for year in _YEAR.findall(text)] or range(today.year - 1, today.year + 2)
    days = []
    for month, day in written(text).meanings:
        for year in years:
            with suppress(ValueError):  # February 29
                days.append(date(year, month, day))
    return days


def _at(day: date, since_midnight: timedelta, zone: tzinfo | None) -> datetime:
    return (datetime.combine(day, time(), zone) + since_midnight).astimezone(UTC)
