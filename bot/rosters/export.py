"""A list as a CSV file that spreadsheets open safely, and that imports back to the same list."""

import csv
import io
import re
from collections.abc import Iterable

from bot.rules.contract import Birthday

HEADER = ("name", "month", "day")

# A spreadsheet would run =x as a formula, and turn 007 or 22/7 into a number or a date, so such
# names get a leading apostrophe. So does '=x, because an import removes one apostrophe.
_NEEDS_GUARD = re.compile(r"'*(?:[=+\-@＝＋－＠]|[\d\s/.,:%-]+$)")
# A spreadsheet that splits on semicolons or tabs begins a cell inside the name, even a quoted one.
# A word joiner shows nothing and makes that cell text. No stored name has one, and an import drops
# it, whereas an apostrophe there could not be told from a name's own in older exports.
_INNER_FORMULA = re.compile(r'(?<=[;\t])(?=[\s"]*[=+\-@＝＋－＠])')


def export(birthdays: Iterable[Birthday]) -> bytes:
    """No column marks the entries in play. They come first, and an import plays the first 15."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(HEADER)
    writer.writerows((_guarded(one.name), one.month, one.day) for one in birthdays)
    return file.getvalue().encode("utf-8-sig")  # without a BOM, Japanese Excel assumes Shift_JIS


def _guarded(name: str) -> str:
    name = _INNER_FORMULA.sub("\u2060", name)
    return f"'{name}" if _NEEDS_GUARD.match(name) else name


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NEEDS_GUARD.match(cell) else cell
