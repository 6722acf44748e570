"""Reads lists in which each value has a label: profiles, YAML and JSON. Labels become headings."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise, starmap
from typing import NamedTuple

from bot.rosters.date_forms import folded, has_date
from bot.rosters.dates import DATE_PART, written
from bot.rosters.limits import FILE_ROWS
from bot.rosters.reading.documents import Tree
from bot.rosters.reading.draft import Note, Remark, Unit, noted
from bot.rosters.reading.grid import LONGEST_CELL, WIDEST, Grid, Line
from bot.rosters.reading.headers import Role, role

Fields = dict[str, str]
Record = tuple[int, Fields]

_TITLE, _OTHER_TITLE = "", "…"
"""Labels for the title lines above a record. `_TITLE` is the name if no label gives a name."""
_NAMES = (Role.STAGE_NAME, Role.NAME)
_ANY_NAME = (*_NAMES, Role.SOME_NAME, Role.GIVEN_NAME)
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


class _Field(NamedTuple):
    line: int
    label: str
    value: str


def read_profiles(lines: list[Line]) -> Grid | None:
    """A grid of the records, or None unless the lines are mostly records with a birthday label."""
    sample = list(_fields(lines[:_SAMPLE]))
    dated = [field for field in sample if has_date(folded(field.value))]
    birthdays = [field for field in sample if _is_birthday(field.label, field.value)]
    if len(birthdays) <= max(len(dated) / 4, sum(not field.label for field in dated)):
        return None
    is_named = any(role(field.label) in _NAMES for field in sample)
    opener = next(field.label for field in sample if field.label)
    after_gaps = {number for (before, _), (number, _) in pairwise(lines) if number > before + 1}
    records: list[Record] = []
    titles, left_out = [list[_Field]()], []
    for field in _fields(lines):
        label = field.label
        if not label and has_date(folded(field.value)):
            left_out.append(field.line)
        elif not label:
            titles[-1] = [field] if field.line in after_gaps else [*titles[-1], field]
        elif (
            not records or label in records[-1][1] or (label == opener if is_named else titles[-1])
        ):
            records.append((field.line, {label: field.value}))
            titles.append([])
        else:
            records[-1][1][label] = field.value
    if not is_named:
        _add_titles(records, titles[:-1], after_gaps)
    return _grid(Unit.LINE, records, noted(Remark.LINES_LEFT_OUT, left_out))


def _add_titles(records: list[Record], titles: list[list[_Field]], after_gaps: set[int]) -> None:
    """Add to each record the title lines above it.

    The name is the last title line, or the first if blank lines show that each record begins there.
    """
    begin_at_gaps = titles[1:] and all(over and over[0].line in after_gaps for over in titles[1:])
    if begin_at_gaps:
        titles[0] = titles[0][-len(titles[1]) :]  # Drop the title of the whole list.
    for (_, record), over in zip(records, titles, strict=True):
        texts = (field.value for field in (over if begin_at_gaps else reversed(over)))
        record.update(zip((_TITLE, _OTHER_TITLE), texts, strict=False))


def _fields(lines: list[Line]) -> Iterator[_Field]:
    """The labelled values in the lines. A label that is alone on its line labels the next line."""
    waiting = _TITLE
    for number, line in lines:
        cuts = [0, *(cut.start() for cut in _NEXT_LABEL.finditer(folded(line))), len(line)]
        pieces = [piece for a, b in pairwise(cuts) if any(piece := _field(line[a:b]))]
        for label, value in pieces if pieces and all(pieces[0]) else [_field(line)]:
            if value:
                yield _Field(number, label or waiting, value)
            waiting = _TITLE if value else label


def _field(text: str) -> tuple[str, str]:
    word, _, rest = text.strip().replace("\u3000", " ").partition(" ")
    label, value, found = _TITLE, text, _LABELLED.match(folded(text))
    if found and (text[found.end() :] or role(found[found.lastindex or 0]) in _LABELS):
        label, value = text[slice(*found.span(found.lastindex or 0))], text[found.end() :]
    elif role(word) is Role.BIRTHDAY or (role(word) is Role.NAME and not has_date(folded(rest))):
        label, value = word, rest
    value = value.strip(" \t\u3000,、/|;{}")
    quoted = r"(?:[\"'](.*)[\"']|(.*?))(?: +# .*)?" if label else r"\W*?[【\"]?(\w.*?)[】\"]?:?"
    unquoted = re.fullmatch(quoted, value)
    return label.strip(), "".join(unquoted.groups("")) if unquoted else ""


def _is_birthday(label: str, value: str) -> bool:
    is_labelled = role(label) in (Role.BIRTHDAY, Role.MONTH) or label in ("Date", "日付")
    return is_labelled and bool(written(value).meanings or DATE_PART.fullmatch(folded(value)))


def read_tree(tree: Tree) -> Grid:
    return _grid(Unit.ENTRY, list(enumerate(islice(_people(tree, {}), FILE_ROWS + 1), 1)), ())


def _people(tree: Tree, known: Fields, is_listed: bool = False) -> Iterator[Fields]:
    """Each value that could be a person, at any depth, with the `known` fields of its group."""
    if isinstance(tree, str) or re.fullmatch(r"\d\d?/\d\d?", _text(tree)):  # [8, 31] is one date.
        yield known | {"value": _text(tree)}
    elif isinstance(tree, list) and is_listed and not _holds_records(tree):
        yield known | {str(n): _text(one) for n, one in enumerate(tree[:WIDEST], 1)}
    elif isinstance(tree, list):
        for item in tree:
            yield from _people(item, known, is_listed=True)
    else:
        own = dict(islice(_flattened(tree, ""), WIDEST))
        lists = [key for key, one in tree.items() if isinstance(one, list) and key != "name"]
        if members := next((key for key in lists if role(key) is Role.NAME), None):
            shared = {label: text for label, text in own.items() if role(label) not in _NAMES}
            yield from _people(tree[members], known | shared)
        elif any(starmap(_is_birthday, own.items())) or (
            (known or is_listed) and _is_person(tree, own)
        ):
            yield known | own
        else:
            # Beside the list itself there may be a title, a version or the like.
            groups = {key: one for key, one in tree.items() if not isinstance(one, str)}
            for key, inner in (groups if groups and not _is_index(tree) else tree).items():
                yield from _people(inner, {"key": key})


def _is_person(tree: dict[str, Tree], own: Fields) -> bool:
    if any(map(_holds_records, tree.values())):
        return False
    is_named = any(role(label) in _ANY_NAME and not _is_date(text) for label, text in own.items())
    return is_named or not (_is_index(tree) or all(isinstance(v, dict) for v in tree.values()))


def _is_index(tree: dict[str, Tree]) -> bool:
    """Whether a mapping goes from names to dates, or from dates to names."""
    dated = [_is_date(key) or _is_date(_text(one)) for key, one in tree.items() if one]
    return 2 * sum(dated) > len(dated)


def _is_date(text: str) -> bool:
    return has_date(folded(text))


def _holds_records(tree: Tree) -> bool:
    return isinstance(tree, list) and not all(isinstance(one, str) for one in tree)


def _flattened(tree: dict[str, Tree], outer: str) -> Iterator[tuple[str, str]]:
    for key, inner in tree.items():
        label = f"{outer} ({key})" if outer and not (role(outer) and role(key)) else key
        yield from _flattened(inner, label) if isinstance(inner, dict) else [(label, _text(inner))]


def _text(tree: Tree) -> str:
    items = tree if isinstance(tree, list) else [tree]
    return "/".join(one for one in items if isinstance(one, str))[:LONGEST_CELL]


def _grid(unit: Unit, records: list[Record], notes: tuple[Note, ...]) -> Grid:
    labels = tuple(dict.fromkeys(label for _, record in records for label in record))[:WIDEST]
    roles = [role(label) for label in labels]
    if _TITLE in labels and not {Role.NAME, Role.SOME_NAME, Role.GIVEN_NAME} & set(roles):
        roles[labels.index(_TITLE)] = Role.NAME
    rows = [(number, [record.get(label, "") for label in labels]) for number, record in records]
    return Grid(unit, rows, tuple(roles), labels, notes)
