"""The ways in which people write a date, as patterns over `folded` text."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

_FOLDS = {code: code - 0xFEE0 for code in range(ord("！"), ord("～") + 1)}
_FOLDS |= dict.fromkeys(map(ord, "\u3000\xa0\u2009\u202f"), ord(" "))
_FOLDS |= dict.fromkeys(map(ord, "‐‑‒–—―−"), ord("-"))
_FOLDS |= {ord(letter): ord(letter.lower()) for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"}
_FOLDS |= {code: code - 0xFEC0 for code in range(ord("Ａ"), ord("Ｚ") + 1)}


def folded(text: str) -> str:
    """The text in half-width lower case. Each character keeps its index, unlike under NFKC."""
    return text.translate(_FOLDS)


MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH_NAME = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])"
)

# A Japanese keyboard gives ・, ー and 。 for the slash, the hyphen and the full stop.
_SEP = r"(?:[/.\-・ー。]| [/.\-] |[/.] )"
_ERA = r"(?:明治|大正|昭和|平成|令和|西暦|[㍾㍽㍼㍻㋿]|(?<![a-z])[mtshr]\.?(?! ))"
_YEAR = r"(?:[12]\d{3}|0000)"
_ANY_YEAR = rf"(?:\d{{4}}|[?x*y]{{4}}|{_ERA}(?:\d\d?|元))"
_NEN = (
    rf"(?:(?:{_ERA} ?)?(?:\d{{1,4}}|[〇一二三四五六七八九十百千]{{1,7}}|元|\d{{0,3}}[?x*]{{1,4}})"
    r" ?[年년] ?(?:[(〈][^()]{1,8}[)〉] ?)?)"
)
_KANJI_MONTH = r"十[一二三]?|[一二三四五六七八九]"
_KANJI_DAY = r"[〇一二三四五六七八九十廿卅]{1,3}"
_NAMED = rf"(?<![a-z])(?P<month>{MONTH_NAME})\.?"
_DAY = r"(?P<day>\d\d?)(?:(?:st|nd|rd|th)(?![a-z]))?"
_LONE_DAY = r"[日号일](?![^\W生はが])"
"""The character for "day", unless it begins a name such as 日向."""
_THEN_YEAR = rf"(?:(?:, ?|[ /.\-]){_YEAR}|,? '\d\d(?![a-z]))?"


class Clarity(IntEnum):
    """How likely text in this form is to be a date, and not part of the name beside it."""

    DIGITS = 0
    """0831, which could be any number."""
    WORDS = 1
    """March 7th and 四月一日, which are also names."""
    FIGURES = 2


# `month` and `day` are certain. `first`, `second` and `third` are numbers in an unknown order.
# Where two forms can match at the same index, the form with the longer match is listed first.
_FORMS = (
    (
        Clarity.FIGURES,
        rf"{_NEN}?(?P<month>\d\d?) ?[月월] ?(?P<day>\d\d?)(?:[日号일]| {_LONE_DAY})?",
    ),
    (Clarity.WORDS, rf"{_NEN}?(?P<month>{_KANJI_MONTH}|\d\d?)月 ?(?P<day>{_KANJI_DAY}|\d\d?)日"),
    (Clarity.FIGURES, rf"(?:{_ANY_YEAR}{_SEP}|{_NEN})(?P<month>\d\d?){_SEP}(?P<day>\d\d?)"),
    (Clarity.FIGURES, r"(?<![\w-])(?:19\d\d|20[0-3]\d) (?P<month>\d\d?)[/ ](?P<day>\d\d?)"),
    (Clarity.FIGURES, r"(?<![\w-])--(?P<month>\d\d)-?(?P<day>\d\d)"),
    (Clarity.FIGURES, rf"(?P<first>\d\d?){_SEP}(?P<second>\d\d?)(?:{_SEP}|, ?| ){_YEAR}"),
    (Clarity.FIGURES, r"(?P<first>\d\d?)(?P<sep>[/.\-])(?P<second>\d\d?)(?P=sep)(?P<third>\d\d?)"),
    (Clarity.FIGURES, rf"(?P<first>\d\d?){_SEP}(?P<second>\d\d?)(?:/[?x*]{{2,4}}|{_LONE_DAY})?"),
    (Clarity.WORDS, rf"{_NAMED}(?P<sep>[/\-]){_DAY}(?P=sep)\d\d"),
    (Clarity.WORDS, rf"{_DAY}(?P<sep>[/.\-]){_NAMED}(?P=sep)\d\d"),
    (Clarity.WORDS, rf"(?:{_YEAR},?[ /.\-])?{_NAMED}[ /\-]?(?:the )?{_DAY}{_THEN_YEAR}"),
    (Clarity.WORDS, rf"{_DAY} ?(?P<month>{MONTH_NAME}) ?(?:{_YEAR}|\d\d(?![a-z]))"),
    (Clarity.WORDS, rf"(?:the )?{_DAY}(?: of |\. |[ /.\-])?{_NAMED}{_THEN_YEAR}"),
    (Clarity.WORDS, rf"{_DAY}(?P<month>{MONTH_NAME})"),
    (Clarity.DIGITS, rf"(?P<first>\d\d?) (?P<second>\d\d?)(?: {_YEAR})?"),
    (Clarity.DIGITS, r"(?<![a-z])(?P<digits>\d{8}|\d{6}|\d{3,4})"),
)
# A date is never a piece of a longer run of numbers.
_PATTERNS = [
    (clarity, re.compile(rf"(?<!\d)(?<!\d[/.\-])(?:{form})(?!(?<=\d)(?:\d|[/.\-]\d))"))
    for clarity, form in _FORMS
]
# Searching is most of the cost of reading a line. These quick checks skip most of the patterns.
_NUMERAL, _MONTH_NAME = re.compile(r"\d|月.+日"), re.compile(MONTH_NAME)
_WITHOUT_MONTH_NAMES = [entry for entry in _PATTERNS if MONTH_NAME not in entry[1].pattern]

_WEEKDAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\.?"
_TIME = r"[t ]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?(?: ?(?:z|utc|jst|[+-]\d\d:?\d\d))?"
TRIMMINGS = re.compile(
    rf"(?:{_TIME}| ?(?:生まれ|うまれ|生(?!\w)|[月火水木金土日]曜日?(?!\w))"
    rf"| ?\((?:[月火水木金土日](?:曜日?)?|{_WEEKDAY}|(?:age )?\d+[年歳才]?)\)|\[\d+\])*"
)
"""Text that may follow a date and is ignored: a time, a weekday, an age or a footnote."""

_LEAD_IN = re.compile(
    rf"[\s'\"「(\[【🎂]*(?:(?:born(?: on)?|birthday|誕生日|生年月日|毎年|{_WEEKDAY})[ :,]*)?"
)
_FACT = (
    r"[^\W\d]{1,5}座|[abo]b?型|age:? ?\d+"
    r"|(?:満|(?<= |/))\d[\d.]* ?(?:[歳才세岁]|cm|kg|years? old|y/?o)"
)
"""What a profile may put after a date: a star sign, a blood type, an age or a measurement."""
_ASIDES = re.compile(rf"(?:[\s.,。、/|!?'\"」)\]】🎂:]|{_WEEKDAY}|{_FACT})*+")
_BRACKETS = re.compile(r"[(\[【][^()\[\]【】]*[)\]】]")

WITHOUT_DAY = re.compile(
    rf"{_NEN}?(?:\d\d?|{_KANJI_MONTH})月\D{{0,5}}|{MONTH_NAME}\.?(?:[ ,\-]+\d{{2,4}})?"
    rf"|{_YEAR}[/.\-]\d\d?|\d\d?[/.\-](?:{_YEAR}|\?+)?"
)


class Found(NamedTuple):
    clarity: Clarity
    match: re.Match[str]


def whole_date(text: str) -> re.Match[str] | None:
    """Match the folded text as one date, ignoring `TRIMMINGS` and words such as "born"."""
    start = skip(_LEAD_IN, text, 0)
    for _, pattern in _PATTERNS:
        if match := pattern.match(text, start):
            rest = text[skip(TRIMMINGS, text, match.end()) :]
            if not rest or (_ASIDES.fullmatch(_BRACKETS.sub("", rest)) and not has_date(rest)):
                return match
    return None


def dates_in(text: str) -> Iterator[Found]:
    """Every stretch of the folded text that has the form of a date. They may overlap."""
    if not _NUMERAL.search(text):
        return
    seen = set()
    for clarity, pattern in _PATTERNS if _MONTH_NAME.search(text) else _WITHOUT_MONTH_NAMES:
        for match in pattern.finditer(text):
            if match.span() not in seen:
                seen.add(match.span())
                yield Found(clarity, match)


def first_date(text: str) -> re.Match[str] | None:
    """The longest of the dates that begin earliest, ignoring bare digits."""
    matches = (found.match for found in dates_in(text) if found.clarity > Clarity.DIGITS)
    return min(matches, key=lambda match: (match.start(), -match.end()), default=None)


def has_date(text: str) -> bool:
    return any(found.clarity > Clarity.DIGITS for found in dates_in(text))


def skip(pattern: re.Pattern[str], text: str, start: int) -> int:
    """The index after whatever the pattern matches at `start`."""
    match = pattern.match(text, start)
    return match.end() if match else start
