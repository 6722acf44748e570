"""Small pieces of Discord's markup."""

import re
from collections.abc import Callable
from datetime import date, datetime

import regex
from babel.dates import format_skeleton

from bot.locales import Language

_MARKUP = re.compile(r"[\\*_~`|\[\]<>]|^[#+-]")
_NUMBERED_LIST = re.compile(r"^(\d+)\.(?= )")
# A zero-width space after these keeps "@everyone", "https://…" and ":smile:" from being read.
_TRIGGERS = re.compile(r"[@:](?=\S)|(?<=discord)\.(?=gg|com)", re.IGNORECASE)
DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
"""An unclosed direction control would reverse the rest of the line."""
_CONTROLS = re.compile(f"[\x00-\x08\x0e-\x1f\x7f]|{DIRECTION_CONTROLS.pattern}")
_CHARACTER = regex.compile(r"\X")
"""One character as a reader sees it, such as a flag, a family emoji or a letter with accents."""


def plain(text: str) -> str:
    """A user's text, made to show as typed: on one line, with no formatting, link or mention."""
    if text.isalnum():
        return text
    text = " ".join(_CONTROLS.sub("", text).split())
    text = _NUMBERED_LIST.sub(r"\1\\.", _MARKUP.sub(r"\\\g<0>", text))
    return _TRIGGERS.sub("\\g<0>\u200b", text)


def utf16_length(text: str) -> int:
    """The length as Discord's clients count it. Most emojis count as two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def clip(text: str, limit: int, length: Callable[[str], int] = len) -> str:
    """Shorten text to a limit. Clip before calling `plain`, or an escape could be cut in half."""
    if length(text) <= limit:
        return text
    end, room = 0, limit - 1
    for character in _CHARACTER.finditer(text):
        room -= length(character[0])
        if room < 0:
            break
        end = character.end()
    return text[:end] + "…"


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def small(text: str | None) -> str | None:
    return f"-# {text}" if text else None


def countdown(moment: datetime) -> str:
    """A time that each reader's Discord shows as "in 90 seconds", and keeps up to date."""
    return f"<t:{int(moment.timestamp())}:R>"


def time_of_day(moment: datetime) -> str:
    return f"<t:{int(moment.timestamp())}:t>"


def date_and_time(moment: datetime) -> str:
    return f"<t:{int(moment.timestamp())}:f>"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def pts(points: int, _: Language) -> str:
    return _.plural("{n} pt", "{n} pts", points).replace("-", "−")


def spelled_out(month: int, day: int, _: Language) -> str:
    """A birthday that cannot be misread: "February 3" or "2月3日"."""
    return format_skeleton("MMMMd", date(2000, month, day), locale=_.code)
