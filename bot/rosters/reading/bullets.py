"""Taking the bullets and numbering off a list, without harming names such as 2B and +Anima."""

import re
from itertools import pairwise

from bot.rosters.date_forms import dates_in, folded
from bot.rosters.reading.grid import Line

_BULLET = re.compile(
    r"(?:(?:[-*+>#]+ +|[・･•●○◯◦‣■□▪◆◇★☆※→▶►▷✓✔☐☑]\ufe0f?|[①-⑳❶-❿]|\[[ x]\] |\(\d{1,4}\)"
    r"|\d{1,4}\)|\d{1,4}[.、](?!\d)|\d{1,3}\.(?=\d\d?[/月]))\s*)*"
)
# These markers could also begin a name, so they are removed only if most lines have them.
_TIGHT_BULLET = re.compile(r"[-*+](?![-*+])")
_BARE_NUMBER = re.compile(r"(?:no\.? ?|#)?(\d{1,4})(?:[.:、]?\s+(?:- )?|[:、]|\.(?!\d+\.))")


def unbulleted(lines: list[Line]) -> list[Line]:
    texts = [text for _, text in lines]
    texts = [_without(text, _BULLET.match(folded(text))) for text in _unnumbered(texts)]
    marked = [bool(_TIGHT_BULLET.match(folded(text))) for text in texts]
    if sum(marked) > max(1, len(texts) / 2):
        texts = [text[mark:] for text, mark in zip(texts, marked, strict=True)]
    return [(number, text) for (number, _), text in zip(lines, texts, strict=True) if text]


def _unnumbered(texts: list[str]) -> list[str]:
    """Remove leading numbers if they count up, even with only a space after them."""
    starts = [_BARE_NUMBER.match(folded(text)) for text in texts]
    numbers = [int(start[1]) for start in starts if start]
    if 2 * sum(b == a + 1 for a, b in pairwise(numbers)) < max(1, len(texts) - 1):
        return texts
    return list(map(_without, texts, starts))


def _without(text: str, marker: re.Match[str] | None) -> str:
    """The line without its marker, unless the marker is part of its only date, as in "31. Aug"."""
    if not (marker and marker[0]):
        return text
    rest = text[marker.end() :]
    return text if _is_dated(text) and not _is_dated(rest) else rest


def _is_dated(text: str) -> bool:
    return any(dates_in(folded(text)))
