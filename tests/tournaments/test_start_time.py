from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.tournaments.start_time import BadTime, TimeFlaw, read_start, zone_read_in

TOKYO = ZoneInfo("Asia/Tokyo")
FRIDAY_AFTERNOON = datetime(2026, 12, 25, 15, 0, 20, tzinfo=TOKYO)

READINGS = {
    "12-25 21:00": "21:00|21時|２１：００|9pm|9 PM|9:00 p.m.|午後9時|夜9時|今夜9時|今日21時"
    "|21時から|21:00〜|2100|21|21.00|today at 21:00|tonight 9|at 9pm"
    "|21:00 JST|12:00 UTC|21:00:00|PM9:00"
    "|金曜21時|in 6 hours|6時間後|<t:1798200000:F>|21時00分|本日 21:00 開始|9 o'clock tonight",
    "12-27 21:00": "12/27 21時|12/27 21:00|12月27日21時|１２月２７日（日）２１：００"
    "|27/12 21:00|Dec 27 9pm|December 27th, 9:00 PM|27 Dec at 21:00|9pm on Dec 27|21:00 12/27"
    "|2026-12-27 21:00|2026-12-27T21:00|2026年12月27日 午後9時|Sunday 9pm|sun 21:00|日曜日の21時"
    "|12/27(日) 21:00"
    "|明後日21時|27日21時|12.27 21:00|12/27/2026 9pm|Sun, Dec 27 9pm|12・27 21時|21時 12/27",
    "12-25 21:30": "午後九時半|21:30|21時半|21時30分|9:30pm|夜9時半|6時間半後|in 6h 30m",
    "12-25 15:30": "in 30 minutes|30分後|in 30 min|30m|30 min|in half an hour",
    "12-25 15:00": "15:00|now|今すぐ",
    "12-25 20:00": "8 tonight|8p|今日8時|06:00 UTC-5|20:00 UTC+9|二十時",
    "01-01 20:00": "next Friday 8pm|来週の金曜20時",
    "12-26 09:00": "09:00|9am|朝9時|明日9時|tomorrow 9:00|明日の午前9時",
    "12-26 12:00": "noon|12pm|正午|昼12時|tomorrow noon",
    "12-26 00:00": "24:00|midnight|12am|夜12時|0時",
    "12-26 01:00": "25:00|12/25 25時|深夜1時|1am",
    "01-02 21:00": "1/2 21:00|1月2日 21時|2nd 9pm",
}


@pytest.mark.parametrize(("moment", "ways"), READINGS.items(), ids=READINGS)
def test_a_time_reads_the_same_however_it_is_typed(moment, ways):
    read = {typed: _reading(typed) for typed in ways.split("|")}
    assert read == dict.fromkeys(read, moment)


@pytest.mark.parametrize(
    ("flaw", "ways"),
    [
        (TimeFlaw.MORNING_OR_EVENING, "9:00|9時|9|11:30"),
        (TimeFlaw.NO_TIME_OF_DAY, "12/27|Dec 27|tomorrow|明日|12月27日|Sunday|2026-12-27"),
        (TimeFlaw.HAS_PASSED, "14:30|12/24 21:00|today 14:00|2025-12-27 21:00|<t:5>"),
        (TimeFlaw.UNKNOWN_ZONE, "21:00 PST|9pm PT|9pm cest"),
        (TimeFlaw.TOO_FAR_AHEAD, "6/15 21:00|2027-12-27 21:00"),
        (TimeFlaw.NOT_A_TIME, "soon|21:61|31:00|2/30 21:00|13/13 21:00|in|" + "9" * 99),
    ],
)
def test_anything_else_is_refused_with_its_reason(flaw, ways):
    read = {typed: _reading(typed) for typed in ways.split("|")}
    assert read == dict.fromkeys(read, flaw)


def test_after_midnight_25_oclock_is_still_tonights():
    assert _reading("25:00", FRIDAY_AFTERNOON.replace(hour=0)) == "12-25 01:00"


def test_a_time_after_the_clocks_change_is_by_the_new_ones():
    now = datetime(2027, 3, 13, 22, 0, tzinfo=ZoneInfo("America/New_York"))
    assert read_start("tomorrow 21:00", now).isoformat() == "2027-03-15T01:00:00+00:00"


@given(st.text("0123456789:/ .時分半月日後apmtin<>²٣", max_size=16))
def test_any_text_gives_a_flaw_or_a_time_to_come(typed):
    try:
        moment = read_start(typed, FRIDAY_AFTERNOON)
    except BadTime:
        return
    assert -60 < (moment - FRIDAY_AFTERNOON).total_seconds() <= 60 * 24 * 3600


def _reading(typed, now=FRIDAY_AFTERNOON):
    try:
        return f"{read_start(typed, now).astimezone(TOKYO):%m-%d %H:%M}"
    except BadTime as error:
        return error.flaw


def test_the_zone_of_a_reading_is_the_typed_one_or_else_the_servers_or_none():
    typed = ("9pm UTC-5", "21:00 JST", "12:00 gmt", "21時から", "in 30 minutes", "<t:1798200000:F>")
    zones = [str(zone_read_in(one, FRIDAY_AFTERNOON)) for one in typed]
    assert zones == ["UTC-05:00", "UTC+09:00", "UTC", "Asia/Tokyo", "None", "None"]
