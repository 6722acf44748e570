"""Reads lists in which a month or a date has its own line, by joining it to the nearby names."""

import re
from itertools import pairwise

from bot.rosters.date_forms import MONTH_NAME, TRIMMINGS, first_date, folded, has_date, skip
from bot.rosters.dates import from_parts, written
from bot.rosters.reading.draft import Remark
from bot.rosters.reading.grid import Line
from bot.rosters.reading.headers import PLACEHOLDER, Role, role
from bot.rosters.reading.name_check import column_doubt, doubts_about

_MONTH = re.compile(
    rf"\W*(?:\d{{4}}[年 ] ?)?({MONTH_NAME}|(?:1[0-2]|0?[1-9]|十[一二]?|[一二三四五六七八九])[月월])"
    r"(?:生まれ|の?誕生日| birthdays| \d{4})?\W*(.*)"
)
_DAY = re.compile(
    r"^\W*(\d\d?)(?:[日일]|(?:st|nd|rd|th)?(?=[\s.:,)\-]|$))"
    r"|(?:(?<=[:,(\-\t])|(?<=[:,\-] ))(\d\d?)(?=\)?$)|(?<!\d)(\d\d?)(?:[日일]|st|nd|rd|th)(?=\)?$)"
)
_UNKNOWN = re.compile(r"\W*(?:(?:誕生日)?(?:不明|未定|不詳|非公開)|unknown|tba|n/a)\W*")


def with_months(lines: list[Line]) -> list[Line]:
    """Turn each bare day number into a date, using the month heading above it."""
    result, month, was_entry = [], 0, False
    for index, (number, text) in enumerate(lines):
        following = [folded(line) for _, line in lines[index + 1 : index + 3]]
        day = None if has_date(folded(text)) else _DAY.search(folded(text))
        if following and (heading := _month_of(folded(text), following[0])):
            is_numbered = [line[:2] for line in following] in (["1.", "2."], ["1)", "2)"])
            month, was_entry = 0 if is_numbered else heading, False
        elif month and day:
            start, figures = day.start(day.lastindex or 0), day[day.lastindex or 0]
            dated = f"{text[:start]}{month}月{figures}日 {text[day.end() :]}".strip()
            result.append((number, dated))
            was_entry = not written(dated).meanings
        else:
            result.append((number, text))
            # This line may be a misspelt month, so stop using the previous month.
            if was_entry and not has_date(folded(text)):
                month = 0
    return result


def _month_of(text: str, following: str) -> int | None:
    """The month that a line is a heading for, if any.

    May and April O'Neil are also names, so the following line decides.
    """
    if not (heading := _MONTH.fullmatch(text)) or has_date(text):
        return None
    if heading[2]:
        is_heading = not has_date(following) and bool(_DAY.match(following))
    else:
        is_heading = not (text.isalpha() and written(following).meanings)
    return (
        from_parts(heading[1], "1", month_is_first=True).meanings[0].month if is_heading else None
    )


def with_dates(lines: list[Line], marks: dict[int, str]) -> tuple[list[Line], Remark] | None:
    """Join each name to its date with a tab, or return None if dates do not have their own lines.

    `marks` has each line's first character, by line number.
    """
    is_date = _date_lines([text for _, text in lines])
    if detailed := _dates_with_details(lines):
        is_date = [found or n in detailed for (n, _), found in zip(lines, is_date, strict=True)]
        lines = [(number, detailed.get(number, text)) for number, text in lines]
    dates, blocks = [], [list[Line]()]
    for line, stands_alone in zip(lines, is_date, strict=True):
        if stands_alone:
            dates.append(line)
            blocks.append([])
        else:
            blocks[-1].append(line)
    others = [line for block in blocks for line in block if role(line[1]) is not Role.BIRTHDAY]
    if not others or len(dates) <= sum(has_date(folded(text)) for _, text in others):
        return None
    between = (text for block in blocks[1:-1] for _, text in block)
    ends_with_names = blocks[-1] and not (blocks[0] and len(dates) > 2)
    if len(dates) > 1 and not ends_with_names and all(map(PLACEHOLDER.fullmatch, between)):
        return dates, Remark.NO_NAMES  # Any text around the dates is only a title or a footer.
    mark = marks[dates[0][0]]
    shares_mark = 2 * sum(marks[number] == mark for number, _ in others) >= len(others)
    is_set_off = not (mark.isalnum() or mark in "(（" or shares_mark)
    follow_gaps = all(number - 1 not in marks for number, _ in dates)
    is_uneven = len({len(block) for block in blocks[1:-1]}) > 1
    if not blocks[0] or (blocks[-1] and (is_set_off or follow_gaps or is_uneven)):
        joined = [*blocks[0]]
        for (number, date), block in zip(dates, blocks[1:], strict=True):
            if not block:
                joined.append((number, date))
            for at, name in block:
                # A heading that is not a date ends the previous date's group.
                if is_set_off and marks[at] == mark:
                    date = ""
                joined.append((at, name if has_date(folded(name)) else f"{date}\t{name}".strip()))
        is_sure = not blocks[0] or is_set_off or follow_gaps
        return joined, Remark.UNDER_HEADINGS if is_sure else Remark.UNSURE_HEADINGS
    # Names come before their dates. If the list also ends with a name, offer both neighbours.
    joined, size = [], min(len(block) for block in blocks[:-1] if block)
    for (number, date), before, after in zip(dates, blocks, blocks[1:], strict=False):
        cells = [*before[-size:], (number, date), *(after[:size] if blocks[-1] else ())]
        joined += [*before[:-size], (cells[0][0], "\t".join(text for _, text in cells))]
    return joined + blocks[-1][size:], Remark.TWO_LINES_EACH


def _dates_with_details(lines: list[Line]) -> dict[int, str]:
    """Lines such as "3/14 25歳", with a tab after the date, if the names may be on other lines."""
    if 2 * sum(has_date(folded(text)) for _, text in lines) > len(lines):
        return {}
    dated = {n: (text, date) for n, text in lines if (date := first_date(folded(text)))}
    parts = {}
    for number, (text, date) in dated.items():
        rest = f"{text[: date.start()]} {text[skip(TRIMMINGS, folded(text), date.end()) :]}"
        rest = " ".join(rest.split()).strip(" ,、/／|・·:：-–—")
        if written(text).fault or (re.search(r"\w", rest) and doubts_about([rest])):
            parts[number] = text[date.start() : date.end()], rest
    # In "Mira" over "3/14 Vocals", either line could hold the name, so both are offered.
    # In "Vocaloid" over "Miku 8/31", the name is in its usual place before the date.
    under_undated = sum(a not in dated and b in dated for (a, _), (b, _) in pairwise(lines))
    are_entries = all(date.start() and date.end() == len(text) for text, date in dated.values())
    is_unclear = under_undated == len(dated) > 1 and not are_entries
    is_offered = is_unclear or column_doubt([rest for _, rest in parts.values() if rest])
    return {number: "\t".join(pair) for number, pair in parts.items() if is_offered}


def _date_lines(texts: list[str]) -> list[bool]:
    """Which lines are dates.

    An impossible date counts too, or the names under it would get the previous date.
    """
    dates = [written(text) for text in texts]
    found = [
        not date.fault or bool(date.fault.numbers or _UNKNOWN.fullmatch(folded(text)))
        for date, text in zip(dates, texts, strict=True)
    ]
    # Where names and dates alternate, go by position, as a character may be called March 7th.
    for start in (1, 0):
        if (
            len(texts) % 2 == 0
            and all(found[start::2])
            and 4 * sum(found[1 - start :: 2]) < len(texts)
        ):
            return [index % 2 == start for index in range(len(texts))]
    return found
