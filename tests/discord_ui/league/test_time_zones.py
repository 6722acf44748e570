from zoneinfo import ZoneInfo

import pytest

from bot.discord_ui.league import time_zones


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("Asia/Tokyo", "Asia/Tokyo"),
        (" asia/tokyo ", "Asia/Tokyo"),
        ("ＪＳＴ", "Asia/Tokyo"),
        ("東京", "Asia/Tokyo"),
        ("new york", "America/New_York"),
        ("パリ", "Europe/Paris"),
        ("Zürich", "Europe/Zurich"),
        ("Bogota", "America/Bogota"),
        ("Bogotá", "America/Bogota"),
        ("utc", "UTC"),
        ("Etc/GMT+9", None),
        ("Asia", None),
        ("", None),
    ],
)
def test_a_time_zone_is_found_however_it_is_typed(typed, zone):
    assert time_zones.named(typed) == (zone and ZoneInfo(zone))
