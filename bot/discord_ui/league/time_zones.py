"""Finding a time zone from what someone typed: its IANA name, or its city in any language."""

from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel.dates import get_timezone_location

from bot.locales import CODES
from bot.rosters.names import search_key

COMMON = (
    "Asia/Tokyo",
    "Asia/Seoul",
    "Asia/Taipei",
    "Asia/Singapore",
    "Asia/Bangkok",
    "Asia/Kolkata",
    "Australia/Sydney",
    "Pacific/Auckland",
    "Pacific/Honolulu",
    "America/Los_Angeles",
    "America/Denver",
    "America/Chicago",
    "America/New_York",
    "America/Sao_Paulo",
    "Europe/London",
    "Europe/Berlin",
    "UTC",
)
# Other abbreviations are ambiguous or, like EST, name a zone that ignores summer time.
_NICKNAMES = {"Asia/Tokyo": ("JST", "Japan", "日本"), "UTC": ("GMT",)}
# This leaves out traps such as Etc/GMT+9, which is nine hours behind, and Canada/Pacific.
_AREAS = {"Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific"}


def city(zone: str, locale: str) -> str:
    if zone == "UTC":
        return zone
    return get_timezone_location(ZoneInfo(zone), locale=locale, return_city=True)


def named(text: str) -> ZoneInfo | None:
    """The zone with exactly this name. If several match, they are aliases, so the first will do."""
    wanted = _folded(text)
    return next((ZoneInfo(zone) for zone, names in _names().items() if wanted in names), None)


def resembling(text: str) -> list[str]:
    """The zones with this text in one of their names, the common ones first."""
    wanted = _folded(text)
    return [zone for zone, names in _names().items() if any(wanted in name for name in names)]


@cache
def _names() -> dict[str, set[str]]:
    places = {zone for zone in available_timezones() if zone.split("/")[0] in _AREAS}
    return {
        zone: {_folded(name) for name in (zone, zone.split("/")[-1], *_NICKNAMES.get(zone, ()))}
        | {_folded(city(zone, code)) for code in CODES}
        for zone in (*COMMON, *sorted(places.difference(COMMON)))
    }


def _folded(text: str) -> str:
    return search_key(text.replace("_", " "))
