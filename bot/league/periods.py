"""The calendar that seasons follow."""

from datetime import UTC, datetime
from enum import StrEnum
from zoneinfo import ZoneInfo


class SeasonLength(StrEnum):
    QUARTERLY = "quarterly"
    MONTHLY = "monthly"
    MANUAL = "manual"


_MONTHS = {SeasonLength.QUARTERLY: 3, SeasonLength.MONTHLY: 1}


def period(
    length: SeasonLength, zone: ZoneInfo, moment: datetime
) -> tuple[datetime, datetime | None]:
    """When the season around a moment starts and ends. A manual one starts then, and has no end."""
    if length is SeasonLength.MANUAL:
        return moment, None
    local, months = moment.astimezone(zone), _MONTHS[length]
    first = (local.year * 12 + local.month - 1) // months * months
    return _midnight(first, zone), _midnight(first + months, zone)


def _midnight(months_since_year_zero: int, zone: ZoneInfo) -> datetime:
    year, month = divmod(months_since_year_zero, 12)
    return datetime(year, month + 1, 1, tzinfo=zone).astimezone(UTC)
