"""Reads profiles, in which each value has a label. The labels become headings."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from bot.rosters.date_forms import folded, has_date
from bot.rosters.dates import DATE_PART, written
from bot.rosters.reading.draft import Remark, Unit, noted
from bot.rosters.reading.grid import WIDEST, Grid, Line
from bot.rosters.reading.headers import Role, role

Fields = dict[str, str]

_NAMES = (Role.STAGE_NAME, Role.NAME)
_LABELS = (*_NAMES, Role.BIRTHDAY, Role.MONTH, Role.DAY)
_SAMPLE = 200
_LABEL = r"([^\W\d][\w .-]{0,30}?(?:\([^()]*\))?)"
_LABELLED = re.compile(
    rf"(?:\W|\d+[.)])*?(?:[【\[(<《〈「『〔]{_LABEL}[】\])>》〉」』〕][ :]*"
    rf"|{_LABEL}[\"']? *(?:[:=\t…→|]|$))\s*"
)
_NEXT_LABEL = re.compile(
    r"(?<=[\s,、/|;])(?<!of )(?=[\"']?(?:date of )?[^\W\d]{1,12}[\"']? ?:)|(?<=\S)(?= ?【\w+】)"
)
_VOICE = re.compile(r"\W*(cv|声優?)[ .\-]+")


def read_profiles(lines: list[Line]) -> Grid | None:
    """A grid of the records, or None unless the lines are mostly records with labelled dates."""
    sample = [(label, value) for _, label, value in _fields(lines[:_SAMPLE])]
    if not _are_records(sample):
        return None
    labels = [label for label, _ in sample if label]
    is_named = any(role(label) in _NAMES for label in labels)
    after_gaps = {number for (before, _), (number, _) in pairwise(lines) if number > before + 1}
    records: list[tuple[int, Fields]] = []
    titles, left_out = [list[str]()], []
    for number, label, value in _fields(lines):
        is_first = label == labels[0] if is_named else titles[-1]
        if not label and has_date(folded(value)):
            left_out.append(number)
        elif not label:
            titles[-1] = [value] if number in after_gaps else [*titles[-1], value]
        elif is_first or not records or label in records[-1][1]:
            records.append((number, {label: value}))
            titles.append([])
        else:
            records[-1][1][label] = value
    if not is_named:
        if records[1:]:
            titles[0] = titles[0][-len(titles[1]) :]  # Drop the title of the whole list.
        # Any line over a record may be its name. The user is asked if these three differ.
        for (_, record), over in zip(records, titles, strict=False):
            if over:
                record.update({"1": over[0], "2": over[len(over) // 2], "3": over[-1]})
    grid = labelled_grid(Unit.LINE, records, dict.fromkeys("123", Role.NAME))
    grid.notes = noted(Remark.LINES_LEFT_OUT, left_out)
    return grid


def labelled_grid(unit: Unit, records: list[tuple[int, Fields]], known: dict[str, Role]) -> Grid:
    """Give each label a column. `known` has the roles of any labels that are not words."""
    labels = tuple(dict.fromkeys(label for _, record in records for label in record))[:WIDEST]
    rows = [(number, [record.get(label, "") for label in labels]) for number, record in records]
    return Grid(unit, rows, tuple(known.get(label) or role(label) for label in labels), labels)


def _are_records(fields: list[tuple[str, str]]) -> bool:
    """Whether the dates are labelled as birthdays, rather than with names as in "Miku: 8/31"."""
    dated = Counter(label for label, value in fields if has_date(folded(value)))
    uses = Counter(label for label, _ in fields if label)
    # Labels in any words, such as "who" and "when", show that they are labels by recurring.
    has_form = any(count > 1 and label not in dated for label, count in uses.items())
    birthdays = sum(
        (role(label) in (Role.BIRTHDAY, Role.MONTH) or label.lower() in ("date", "日付"))
        or (has_form and uses[label] > 1 and label in dated)
        for label, value in fields
        if written(value).meanings or DATE_PART.fullmatch(folded(value))
    )
    return birthdays > max(dated.total() / 4, dated[""])


def _fields(lines: list[Line]) -> Iterator[tuple[int, str, str]]:
    """The labelled values in the lines. A label that is alone on its line labels the next line."""
    waiting = ""
    for number, line in lines:
        cuts = [0, *(cut.start() for cut in _NEXT_LABEL.finditer(folded(line))), len(line)]
        pieces = [piece for a, b in pairwise(cuts) if any(piece := _field(line[a:b]))]
        for label, value in pieces if pieces and all(pieces[0]) else [_field(line)]:
            if value:
                yield number, label or waiting, value
            waiting = "" if value else label


def _field(text: str) -> tuple[str, str]:
    word, _, rest = text.strip().replace("\u3000", " ").partition(" ")
    label, value = "", text
    found = _VOICE.match(folded(text)) or _LABELLED.match(folded(text))
    if found and (text[found.end() :] or role(found[found.lastindex or 0]) in _LABELS):
        label, value = text[slice(*found.span(found.lastindex or 0))], text[found.end() :]
    elif role(word) is Role.BIRTHDAY or (role(word) is Role.NAME and not has_date(folded(rest))):
        label, value = word, rest
    value = value.strip(" \t\u3000,、/|;").removesuffix("}]").strip("{ }")
    quoted = r"(?:[\"'](.*)[\"']|(.*?))(?: +# .*)?" if label else r"\W*?[【\"]?(\w.*?)[】\"]?:?"
    unquoted = re.fullmatch(quoted, value)
    return label.strip(), "".join(unquoted.groups("")) if unquoted else ""
