"""Small pieces of Discord's markup."""

import re
from datetime import date, datetime

from babel.dates import format_skeleton

from bot.locales import Language

_MARKUP = re.compile(r"[\\*_~`|\[\]<>]|^[#+-]")
_NUMBERED_LIST = re.compile(r"^(\d+)\.(?= )")
# A zero-width space after these keeps "@everyone", "https://…" and ":smile:" from being read.
_TRIGGERS = re.compile(r"[@:](?=\S)|(?<=discord)\.(?=gg|com)", re.IGNORECASE)
# Unbalanced direction overrides would reverse the rest of the line.
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1f\x7f\u202a-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    """A user's text, made to show as typed: on one line, with no formatting, link or mention."""
    if text.isalnum():
        return text
    text = " ".join(_CONTROLS.sub("", text).split())
    text = _NUMBERED_LIST.sub(r"\1\\.", _MARKUP.sub(r"\\\g<0>", text))
    return _TRIGGERS.sub("\\g<0>\u200b", text)


def bold_parts(markup: str) -> list[str]:
    """Each text that was made `plain` and put in bold, as it was."""
    found = re.findall(r"\*\*((?:\\.|[^*\\])*)\*\*", markup)
    return [re.sub(r"\\(.)|\u200b", r"\1", part) for part in found]


def clip(text: str, limit: int) -> str:
    """Shorten before `plain`, never after, or an escape could be cut in half."""
    return text if len(text) <= limit else text[: limit - 1] + "…"


def lines(*parts: str | None) -> str:
    return "\n".join(part for part in parts if part)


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
