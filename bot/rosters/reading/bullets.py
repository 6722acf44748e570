"""Taking the bullets and numbering off a list, without harming names such as 2B and +Anima."""

import re
from itertools import pairwise

from bot.rosters.date_forms import dates_in, folded, skip
from bot.rosters.reading.grid import Line

_BULLET = re.compile(
    r"(?:(?:[-*+>#]+ +|[・･•●○◯◦‣■□▪◆◇★☆※→▶►▷✓✔☐☑]\ufe0f?|[①-⑳❶-❿]|\[[ x]\] |\(\d{1,4}\)"
    r"|\d{1,4}\)|\d{1,4}[.、](?!\d)|\d{1,3}\.(?=\d\d?[/月]))\s*)*"
)
# These markers could also begin a name, so they are removed only if most lines have them.
_TIGHT_BULLET = re.compile(r"[-*+](?![-*+])")
_BARE_NUMBER = re.compile(r"(?:no\.? ?|#)?(\d{1,4})(?:[.:、]?\s+(?:- )?|[:、]|\.(?!\d+\.))")


def unbulleted(lines: list[Line]) -> list[Line]:
    numbers = [int(start[1]) for _, text in lines if (start := _BARE_NUMBER.match(folded(text)))]
    if 2 * sum(b == a + 1 for a, b in pairwise(numbers)) >= max(1, len(lines) - 1):
        lines = [(number, _without(_BARE_NUMBER, text)) for number, text in lines]
    lines = [(number, _without(_BULLET, text)) for number, text in lines]
    if sum(bool(_TIGHT_BULLET.match(folded(text))) for _, text in lines) > max(1, len(lines) / 2):
        lines = [(number, _without(_TIGHT_BULLET, text)) for number, text in lines]
    return [line for line in lines if line[1]]


def _without(marker: re.Pattern[str], text: str) -> str:
    """The line without its marker, unless the marker is part of its only date, as in "31. Aug"."""
    rest = text[skip(marker, folded(text), 0) :]
    loses_date = rest != text and not any(dates_in(folded(rest))) and any(dates_in(folded(text)))
    return text if loses_date else rest
