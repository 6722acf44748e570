"""Judges whether a column really holds names, whatever format or layout it came from."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from zoneinfo import available_timezones

from babel import Locale

from bot.rosters.date_forms import folded
from bot.rosters.reading.draft import Note, Remark
from bot.rosters.reading.headers import FIELD, Role, is_other_field, role

_AGE = r"(?:満|享年)? ?\d+ ?(?:[歳才岁세살]|y/?o\b|years? old|(?:years?|yrs)$)|aged?[ :]*\d+"
_DETAIL = (
    rf"(?:{_AGE}|[\d.,]+ ?(?:[ck]m|kg|lbs?|ft|years?|yrs|days)\b|\d+(?:cm|kg|年生|周年|人\W*$)"
    rf"|\d['’] ?\d|(?:ab?|[bo])[型형]|(?:{FIELD}|cv|blood type) ?[:\d])"
    r".*|(?:[ぁ-ん]{2,4}|.?[羊牛子女秤手瓶]|[蟹蠍魚])座\b.*|\w+자리|true|false"
)
_SENTENCE = (
    r".{9,}(?:。|です|ます|でした|[てでっ]いる|である|好き|다\.|니다|[어에예]요)\W*"
    r"|(?:\S+ ){8}.*|(?:\S+ ){3,}[a-z]{3,}\.|(?=.{12}).*[一-鿿ァ-ヶ][はがを][^ ]*[ぁ-ん]\W*"
    r"|(?=(?:\S+ ){3}).*\b(?:is|was|are|were|has|likes|loves|she|her|his)\b.*"
)
_SIGNS = (
    (Remark.AGES, 0, rf"\W*(?:{_AGE})\W*"),
    (Remark.NUMBERS, 1, r"[\W\d_]*|\d+(?:[年月日월일]|st|nd|rd|th)"),
    (Remark.DETAILS, 0, rf"\W*(?:{_DETAIL})"),
    (Remark.PATHS, 0, r"(?:[.~]*[/\\]|https?:|www\.)\S+|.*\.(?:png|jpe?g|gif|webp|svg|html?)"),
    (Remark.PLACES, 0, r".*(?:出身|在住|출신).*|\w{2,3}県.*|(?:東京都|北海道|大阪府|京都府).*"),
    (Remark.PLACES, 0, r"\W*(?:born +in|from|in) .*"),
    (Remark.LABELS, 0, r"name|名前|氏名|이름|姓名"),
    (Remark.NOT_NAMES, 0, r""".*(?:[{}…]|\[\[|\]\]|</|" ?[:=,]|[:=]$|\w=["']).*"""),
    (Remark.NOT_NAMES, 0, r".*(?:[农農][历曆]|旧暦|음력).*|none|n/a|(?:該当)?なし"),
    (Remark.SENTENCES, 1, _SENTENCE),
    (Remark.DETAILS, 2, r"yes|no|(?:fe)?male|[男女][性子]?|unknown|tba|不明|未定|非公開"),
    (Remark.DETAILS, 3, r"[ynmfo]|aries|taurus|gemini|cancer|leo|virgo|libra|scorpio|pisces"),
    (Remark.DETAILS, 3, r"sagittarius|capricorn|aquarius|(?:mon|tues|wednes|thurs|fri)day"),
    (Remark.PLACES, 3, r"\w{2,}[都道府県市区町省]|.* (?:city|prefecture|county|province)"),
)
"""Each has a remark, how many names must show it, and a pattern. 0 means that it is never a name.

The others need company, because a character may be called 22/7, N, Leo or 花道.
"""
_PATTERNS = [((remark, fewest), re.compile(pattern)) for remark, fewest, pattern in _SIGNS]


def doubts_about(cells: Sequence[str], heading: str = "") -> list[Note]:
    """What is wrong with these names. The remark is NOT_NAMES if only a few of them are wrong."""
    names = list(filter(None, cells))
    if len(names) < min(2, len(cells)):
        return [Note(Remark.LONE_NAME, names[0]) if names else Note(Remark.NO_NAMES)]
    is_headed = role(heading) in (Role.NAME, Role.STAGE_NAME, Role.SOME_NAME)
    signs = [(name, sign) for name in names if (sign := _sign(folded(name), is_headed))]
    counts = Counter(sign for _, sign in signs)
    wrong = [(name, sign[0]) for name, sign in signs if counts[sign] >= sign[1]]
    if 2 * len(wrong) > len(names):
        remark = Counter(remark for _, remark in wrong).most_common(1)[0][0]
        return [Note(remark, name) for name, shown in wrong if shown is remark]
    if names and is_other_field(heading):
        return [Note(Remark.OTHER_FIELD, heading)]
    uses = Counter(names).most_common()
    if names[1:] and (3 * len(uses) <= len(names) or uses[0][1] > max(len(uses), len(names) / 2)):
        return [Note(Remark.ONE_NAME, uses[0][0])]
    return [Note(Remark.NOT_NAMES, name) for name, (_, fewest) in signs if not fewest]


def _sign(name: str, is_headed: bool) -> tuple[Remark, int] | None:
    if found := next((sign for sign, pattern in _PATTERNS if pattern.fullmatch(name)), None):
        return found
    if (label := role(name)) in (Role.BIRTHDAY, Role.SOME_DATE):
        return Remark.LABELS, 0
    if label not in (None, Role.ASIDE) or is_other_field(name):
        return Remark.LABELS, 3
    # Under the heading Name, Paris and Sydney are people.
    return (Remark.PLACES, 3) if not is_headed and name.split(", ")[-1] in _places() else None


@cache
def _places() -> set[str]:
    """The countries, and the cities that name time zones, in English and Japanese."""
    english, japanese = Locale("en"), Locale("ja")
    cities = [zone.rpartition("/")[2].replace("_", " ") for zone in available_timezones()]
    cities += [zone.get("city", "") for zone in japanese.time_zones.values()]
    countries = [*english.territories.values(), *japanese.territories.values(), "usa", "uk"]
    return set(map(folded, cities + countries))
