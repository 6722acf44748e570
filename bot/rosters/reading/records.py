"""Lists in which each value has its label: profiles, YAML and JSON. The labels become headings."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise, starmap
from typing import Any

from bot.rosters.date_forms import folded, has_date
from bot.rosters.dates import DATE_PART, written
from bot.rosters.limits import FILE_ROWS
from bot.rosters.reading.draft import Note, Remark, Unit, noted
from bot.rosters.reading.grid import LONGEST_CELL, WIDEST, Grid, Line
from bot.rosters.reading.headers import Role, role

Record = tuple[int, dict[str, str]]

_TITLE = ""
"""The label of what stands over a record, which is its name if no label says otherwise."""
_SAMPLE = 200
_LABEL = r"([^\W\d][\w .-]{0,30}?(?:\([^()]*\))?)"
_LABELLED = re.compile(
    rf"(?:\W|\d+[.)])*?(?:[【\[(<《〈「『〔]{_LABEL}[】\])>》〉」』〕][ :]*"
    rf"|{_LABEL}[\"']? *(?:[:=\t…→|]|$))\s*"
)
_NEXT_LABEL = re.compile(
    r"(?<=[\s,、/|;])(?<!of )(?=[\"']?(?:date of )?[^\W\d]{1,12}[\"']? ?:)|(?<=\S)(?= ?【\w+】)"
)


def read_profiles(lines: list[Line]) -> Grid | None:
    """None unless the lines are mostly records with a labelled birthday."""
    fields = list(_fields(lines[:_SAMPLE]))
    dated = sum(has_date(folded(value)) for _, _, value in fields)
    birthdays = sum(_is_birthday(label, value) for _, label, value in fields)
    is_named = any(role(label) is Role.NAME for _, label, _ in fields)
    if 4 * birthdays <= dated or (birthdays == 1 < dated and not is_named):
        return None
    records: list[Record] = []
    left_out, opener = [], next(label for _, label, _ in fields if label)
    after_gaps = {number for (before, _), (number, _) in pairwise(lines) if number > before + 1}
    if any(text[0] == lines[0][1][0] in "#■●◆【" for number, text in lines if number in after_gaps):
        after_gaps.add(lines[0][0])
    for number, label, value in _fields(lines):
        record = records[-1][1] if records else None
        if label == _TITLE and (is_named or has_date(folded(value))):
            left_out += [number] * has_date(folded(value))
        elif label == _TITLE and record and record.keys() == {_TITLE}:
            # Of several lines, it is the last, unless a gap shows where the record begins.
            if number in after_gaps or records[-1][0] not in after_gaps:
                records[-1] = number, {label: value}
        elif record is None or label in record or label == (opener if is_named else _TITLE):
            records.append((number, {label: value}))
        else:
            record[label] = value
    return _grid(Unit.LINE, records, noted(Remark.LINES_LEFT_OUT, left_out))


def _fields(lines: list[Line]) -> Iterator[tuple[int, str, str]]:
    """Each value with its line and its label. A label alone on its line labels the next."""
    waiting = _TITLE
    for number, line in lines:
        cuts = [0, *(cut.start() for cut in _NEXT_LABEL.finditer(folded(line)))]
        pieces = [_field(line[a:b]) for a, b in zip(cuts, [*cuts[1:], None], strict=True)]
        is_record = role(pieces[0][0]) or len(pieces) > 2 or role(pieces[-1][0])
        for label, value in pieces if is_record else [_field(line)]:
            if value:
                yield number, label or waiting, value
            waiting = _TITLE if value else label


def _field(text: str) -> tuple[str, str]:
    label, value = _TITLE, text
    word, _, rest = text.strip().replace("\u3000", " ").partition(" ")
    if (found := _LABELLED.match(folded(text))) and (
        role(found[found.lastindex or 0]) or text[found.end() :]
    ):
        label, value = text[slice(*found.span(found.lastindex or 0))], text[found.end() :]
    elif role(word) in (Role.NAME, Role.BIRTHDAY):
        label, value = word, rest
    value = value.strip(" \t\u3000,、/|;{}")
    pattern = r"[\"'](.*)[\"']|(.*)" if label else r"[-#*■●◆◇★☆・ ]*[【\"]?(.*?)[】\"]?:?"
    unquoted = re.fullmatch(pattern, value)
    return label.strip(), "".join(unquoted.groups("")) if unquoted else value


def _is_birthday(label: str, value: str) -> bool:
    is_labelled = role(label) in (Role.BIRTHDAY, Role.MONTH) or label in ("Date", "日付")
    return is_labelled and bool(written(value).meanings or DATE_PART.fullmatch(folded(value)))


def read_json(value: Any) -> Grid:
    return _grid(Unit.ENTRY, list(enumerate(islice(_people(value, {}), FILE_ROWS + 1), 1)), ())


def _people(value: Any, known: dict[str, str], is_listed: bool = False) -> Iterator[dict[str, str]]:
    """Whatever could each be a person, however they are grouped, with what their group says."""
    if not isinstance(value, dict | list):
        yield known | {"value": _text(value)}
    elif isinstance(value, list) and (_has_objects(value) or not is_listed):
        for item in value:
            yield from _people(item, known, is_listed=True)
    else:
        own = dict(islice(_flattened(value, ""), WIDEST))
        pairs = value.items() if isinstance(value, dict) else ()
        lists = {key: one for key, one in pairs if isinstance(one, list)}
        if named := [key for key in lists if role(key) is Role.NAME and key != "name"]:
            own.pop(named[0], None)
            yield from _people(lists[named[0]], own)
        elif any(starmap(_is_birthday, own.items())) or (
            is_listed and not _has_objects(*lists.values())
        ):
            yield known | own
        else:
            groups = {key: one for key, one in pairs if isinstance(one, dict | list)}
            for key, inner in groups.items() or pairs:
                yield from _people(inner, {"key": _text(key)})


def _has_objects(*lists: list[Any]) -> bool:
    return any(isinstance(one, dict | list) for items in lists for one in items)


def _flattened(value: Any, outer: str) -> Iterator[tuple[str, str]]:
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value, 1):
        label = f"{outer} ({key})" if outer and not (role(outer) and role(str(key))) else str(key)
        yield from _flattened(inner, label) if isinstance(inner, dict) else [(label, _text(inner))]


def _text(value: Any) -> str:
    if isinstance(value, list):
        return "/".join(map(_text, value))[:LONGEST_CELL]
    return "" if value is None or isinstance(value, dict) else str(value)[:LONGEST_CELL].strip()


def _grid(unit: Unit, records: list[Record], notes: tuple[Note, ...]) -> Grid:
    labels = tuple(dict.fromkeys(label for _, record in records for label in record))[:WIDEST]
    roles = [role(label) for label in labels]
    if _TITLE in labels and not {Role.NAME, Role.SOME_NAME, Role.GIVEN_NAME} & set(roles):
        roles[labels.index(_TITLE)] = Role.NAME
    rows = [(number, [record.get(label, "") for label in labels]) for number, record in records]
    return Grid(unit, rows, tuple(roles), labels, notes)
