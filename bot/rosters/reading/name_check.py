"""Judges whether columns really hold names and birthdays, whatever format they came from."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from statistics import mode
from zoneinfo import available_timezones

from babel import Locale

from bot.rosters.date_forms import folded
from bot.rosters.reading.draft import Note, Remark
from bot.rosters.reading.headers import DATE_ROLES, FIELD, Role, is_other_field, role

_AGE = r"(?:満|享年)? ?\d+ ?(?:[歳才岁세살]|y/?o\b|years? old|(?:years?|yrs)$)|aged?[ :]*\d+"
_DETAIL = (
    rf"(?:{_AGE}|[\d.,]+ ?(?:[ck]m|kg|lbs?|ft|years?|yrs|days)\b|\d+(?:cm|kg|周年|人\W*$)"
    r"|\w{0,4}[\d一二三四五六七八九][年期]生|[小中高大][学校]\d年"
    rf"|\d['’] ?\d|(?:ab?|[bo])[型형]|(?:{FIELD}|cv|blood type) ?[:\d])"
    r".*|(?:[ぁ-ん]{2,4}|.?[羊牛子女秤手瓶]|[蟹蠍魚])座\b.*|\w+자리|true|false"
)
_SENTENCE = (
    r".{9,}(?:。|です|ます|でした|[てでっ]いる|である|好き|다\.|니다|[어에예]요)\W*"
    r"|(?:\S+ ){8}.*|(?:\S+ ){3,}[a-z]{3,}\.|(?=.{12}).*[一-鿿ァ-ヶ][はがを][^ ]*[ぁ-ん]\W*"
    r"|(?=(?:\S+ ){3}).*\b(?:is|was|are|were|has|likes|loves|she|her|his)\b.*"
)
_NEVER, _RARELY, _SOMETIMES, _OFTEN = range(4)
"""How often a real name shows a sign, as 22/7, No, Leo and 花道 do.

The value is also how many entries must show the sign before it counts against their column.
"""
_SIGNS = (
    (Remark.NOT_NAMES, _NEVER, r".*[(\[【「『][^)\]】」』]*"),  # A bracket that is never closed.
    (Remark.NUMBERS, _NEVER, rf"\W*(?:{_AGE})\W*"),
    (Remark.NUMBERS, _RARELY, r"[\W\d_]*|\d+(?:[年月日월일]|st|nd|rd|th)"),
    (Remark.DETAILS, _NEVER, rf"\W*(?:{_DETAIL})"),
    (
        Remark.DETAILS,
        _NEVER,
        r"(?:[.~]*[/\\]|https?:|www\.)\S+|.*\.(?:png|jpe?g|gif|webp|svg|html?)",
    ),
    (
        Remark.PLACES,
        _NEVER,
        r".*(?:出身|在住|출신).*|\w{2,3}県.*|(?:東京都|北海道|大阪府|京都府).*",
    ),
    (Remark.PLACES, _NEVER, r"\W*(?:born +in|from|in) .*"),
    (Remark.DETAILS, _NEVER, r"name|名前|氏名|이름|姓名"),
    (Remark.NOT_NAMES, _NEVER, r""".*(?:[{}…]|\[\[|\]\]|</|" ?[:=,]|[:=]$|\w=["']).*"""),
    (Remark.NOT_NAMES, _NEVER, r".*(?:[农農][历曆]|旧暦|음력).*|none|n/a|(?:該当)?なし"),
    (Remark.SENTENCES, _RARELY, _SENTENCE),
    (Remark.DETAILS, _SOMETIMES, r"yes|no|(?:fe)?male|[男女][性子]?|unknown|tba|不明|未定|非公開"),
    (Remark.DETAILS, _OFTEN, r"[ynmfo]|aries|taurus|gemini|cancer|leo|virgo|libra|scorpio|pisces"),
    (Remark.DETAILS, _OFTEN, r"sagittarius|capricorn|aquarius|[月火水木金土日]曜日?|.요일"),
    (Remark.DETAILS, _OFTEN, r"(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?"),
    (Remark.PLACES, _OFTEN, r"\w{2,}[都道府県市区町省]|.* (?:city|prefecture|county|province)"),
)
_PATTERNS = [((remark, needed), re.compile(pattern)) for remark, needed, pattern in _SIGNS]
_MOST_NAMESAKES = 4
"""A few people in one list may be called Sun or Leo. More than this are weekdays or star signs."""


def doubts_about(cells: Sequence[str], heading: str = "") -> list[Note]:
    """What is wrong with these names. The remark is NOT_NAMES if only a few of them are wrong."""
    names = list(filter(None, cells))
    if len(names) < min(2, len(cells)):
        return [Note(Remark.LONE_NAME, names[0]) if names else Note(Remark.NO_NAMES)]
    is_headed = role(heading) in (Role.NAME, Role.STAGE_NAME, Role.SOME_NAME)
    signs = [(name, *sign) for name in names if (sign := _sign(folded(name), is_headed))]
    counts = Counter((remark, needed) for _, remark, needed in signs)
    wrong = [Note(why, name) for name, why, needed in signs if counts[why, needed] >= needed]
    if 2 * len(wrong) > len(names):
        commonest = mode(note.remark for note in wrong)
        return [note for note in wrong if note.remark is commonest]
    if names and is_other_field(heading):
        return [Note(Remark.OTHER_FIELD, heading)]
    uses = Counter(names)
    keep_repeating = 3 * len(uses) <= len(names)
    if names[1:] and (keep_repeating or max(uses.values()) > max(len(uses), len(names) / 2)):
        return [Note(Remark.ONE_NAME, mode(names))]
    odd = (name for name, _, needed in signs if needed == _NEVER or uses[name] > _MOST_NAMESAKES)
    return [Note(Remark.NOT_NAMES, name) for name in odd]


def column_doubt(cells: Sequence[str], heading: str = "") -> Remark | None:
    """What is wrong with the names as a whole, ignoring a few odd entries."""
    remarks = (note.remark for note in doubts_about(cells, heading))
    return next((remark for remark in remarks if remark is not Remark.NOT_NAMES), None)


def doubts_about_dates(heading: str, names_heading: str = "") -> list[Note]:
    """Dates are doubted under any heading that is not known to mean a birthday or just "date"."""
    # A start date is a birthday only in a calendar, where the names are under Subject.
    is_start = re.match("(?i)start|開始", heading) and role(names_heading) is not Role.SOME_NAME
    is_known = any(role(part) in DATE_ROLES for part in heading.split(" + ")) and not is_start
    return [Note(Remark.OTHER_DATES, heading)] if heading and not is_known else []


def _sign(name: str, is_headed: bool) -> tuple[Remark, int] | None:
    if found := next((sign for sign, pattern in _PATTERNS if pattern.fullmatch(name)), None):
        return found
    if (label := role(name)) in (Role.BIRTHDAY, Role.SOME_DATE):
        return Remark.DETAILS, _NEVER
    if label not in (None, Role.ASIDE) or is_other_field(name):
        return Remark.DETAILS, _OFTEN
    # Under the heading Name, Paris and Sydney are people.
    return (Remark.PLACES, _OFTEN) if not is_headed and name.split(", ")[-1] in _places() else None


@cache
def _places() -> set[str]:
    """The countries, and the cities that name time zones, in English and Japanese."""
    english, japanese = Locale("en"), Locale("ja")
    cities = [zone.rpartition("/")[2].replace("_", " ") for zone in available_timezones()]
    cities += [zone.get("city", "") for zone in japanese.time_zones.values()]
    countries = [*english.territories.values(), *japanese.territories.values(), "usa", "uk"]
    return set(map(folded, cities + countries))
