"""The names that users type, in the form in which they are stored and searched."""

import re
import unicodedata
from collections.abc import Iterable

import regex

from bot.rosters.faults import Fault, Flaw
from bot.rosters.limits import NAME_LENGTH
from bot.rules.contract import Birthday

INVISIBLE = (
    r"[\p{Default_Ignorable_Code_Point}\p{White_Space}\p{Cc}\p{Cf}"
    r"\u2800\ufffc\U00013441\U00013442\U00016fe4\U0001d159]"
)
"""A pattern for a character that shows nothing. Unicode has no property for the last six."""
_BLANK = regex.compile(rf"[{INVISIBLE}\p{{Mark}}]*", regex.VERSION1)

# Colour codes, controls, direction marks and lone surrogates. The joiner in emoji is kept.
_NEVER_STORED = re.compile(
    r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\u200e\u200f\u202a-\u202e"
    r"\u2060\u2066-\u2069\ufeff\ud800-\udfff]"
)
# NFC would also replace the old forms of kanji that some family names are written with.
_COMPOSABLE = re.compile(r"[^\uf900-\ufaff]+")

_EAST_ASIAN = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff]")
_KANA_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}


def tidy(text: str) -> str:
    """The text on one line and without control characters, or "" if it looks blank."""
    if is_blank(text := " ".join(_NEVER_STORED.sub("", text).split())):
        return ""
    return _COMPOSABLE.sub(lambda run: unicodedata.normalize("NFC", run[0]), text)


def is_blank(text: str) -> bool:
    """Whether it shows nothing, or only accents that have no letter under them."""
    return _BLANK.fullmatch(text) is not None


def full_name(family: str, given: str) -> str:
    if family in given.split() or (
        len(family) > 1 and given.startswith(family) and not family.isascii()
    ):
        return given  # the given name's column already holds the full name
    return f"{family} {given}" if _EAST_ASIAN.search(family + given) else f"{given} {family}"


def name_fault(name: str) -> Fault | None:
    if not name:
        return Fault(Flaw.NO_NAME)
    return Fault(Flaw.LONG_NAME) if len(name) > NAME_LENGTH else None


def duplicate_key(birthday: Birthday) -> tuple[str, int, int]:
    """Birthdays are duplicates if they differ only in the case or the width of their names."""
    return unicodedata.normalize("NFKC", birthday.name).casefold(), birthday.month, birthday.day


def distinct(birthdays: Iterable[Birthday]) -> list[Birthday]:
    """The birthdays in order, keeping the first of any duplicates."""
    firsts: dict[object, Birthday] = {}
    for birthday in birthdays:
        firsts.setdefault(duplicate_key(birthday), birthday)
    return list(firsts.values())


def search_key(text: str) -> str:
    """The text without case, width, spaces, accents or the difference between the two kana."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_KANA_TO_HIRAGANA)
    return "".join(char for char in letters if not (char.isspace() or "\u0300" <= char < "\u0370"))
