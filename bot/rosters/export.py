"""A list as a CSV file that spreadsheets open safely, and that imports back to the same list."""

import csv
import io
import re
from collections.abc import Iterable

from bot.rules.contract import Birthday

HEADER = ("name", "month", "day")

# A spreadsheet would run the first kind as a formula, and turn 007 or 22/7 into a number or date.
# Apostrophes that the name itself starts with get one more, so that import can tell them apart.
_NEEDS_GUARD = re.compile(r"'*(?:[=+\-@＝＋－＠]|[\d\s/.,:%-]+$)")


def export(birthdays: Iterable[Birthday]) -> bytes:
    """The order is all that marks the entries in play: an import puts the first 15 in play."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(HEADER)
    writer.writerows((_guarded(one.name), one.month, one.day) for one in birthdays)
    return file.getvalue().encode("utf-8-sig")  # without the mark, Japanese Excel assumes Shift_JIS


def _guarded(name: str) -> str:
    return f"'{name}" if _NEEDS_GUARD.match(name) else name


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NEEDS_GUARD.match(cell) else cell
