"""Reads lists in which each value has a label: profiles, YAML and JSON. Labels become headings."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise, starmap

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
"""Labels for values that have none: a record's title line or key, and a second such value."""
_NAMES = (Role.STAGE_NAME, Role.NAME)
_ANY_NAME = (*_NAMES, Role.SOME_NAME, Role.GIVEN_NAME)
_PARTS = (Role.MONTH, Role.DAY, Role.FAMILY_NAME, Role.GIVEN_NAME)
_DATES = (Role.BIRTHDAY, Role.SOME_DATE, Role.MONTH, Role.DAY)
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


def read_profiles(lines: list[Line]) -> Grid | None:
    """A grid of the records, or None unless the lines are mostly records with a birthday label."""
    sample = [(label, value) for _, label, value in _fields(lines[:_SAMPLE])]
    dated = [label for label, value in sample if _is_date(value)]
    if sum(starmap(_is_birthday, sample)) <= max(len(dated) / 4, dated.count(_TITLE)):
        return None
    labels = [label for label, _ in sample if label]
    is_named = any(role(label) in _NAMES for label in labels)
    after_gaps = {number for (before, _), (number, _) in pairwise(lines) if number > before + 1}
    records: list[Record] = []
    titles, left_out = [list[Line]()], []
    for number, label, value in _fields(lines):
        is_first = label == labels[0] if is_named else titles[-1]
        if not label and _is_date(value):
            left_out.append(number)
        elif not label:
            titles[-1] = [*([] if number in after_gaps else titles[-1]), (number, value)]
        elif is_first or not records or label in records[-1][1]:
            records.append((number, {label: value}))
            titles.append([])
        else:
            records[-1][1][label] = value
    # The name is the last title line, or the first if blank lines show that records begin there.
    begin_at_gaps = titles[2:] and all(over and over[0][0] in after_gaps for over in titles[1:-1])
    if begin_at_gaps:
        titles[0] = titles[0][-len(titles[1]) :]  # Drop the title of the whole list.
    for (_, record), over in zip(records, [] if is_named else titles, strict=False):
        texts = (text for _, text in (over if begin_at_gaps else reversed(over)))
        record.update(zip((_TITLE, _OTHER_TITLE), texts, strict=False))
    return _grid(Unit.LINE, records, noted(Remark.LINES_LEFT_OUT, left_out), is_titled=True)


def _fields(lines: list[Line]) -> Iterator[tuple[int, str, str]]:
    """The labelled values in the lines. A label that is alone on its line labels the next line."""
    waiting = _TITLE
    for number, line in lines:
        cuts = [0, *(cut.start() for cut in _NEXT_LABEL.finditer(folded(line))), len(line)]
        pieces = [piece for a, b in pairwise(cuts) if any(piece := _field(line[a:b]))]
        for label, value in pieces if pieces and all(pieces[0]) else [_field(line)]:
            if value:
                yield number, label or waiting, value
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
    records = list(enumerate(islice(_people(tree, {}), FILE_ROWS + 1), 1))
    # Keys are names unless they are ids, dates or shared groups, or a field is some kind of name.
    keys = {one.get(_TITLE, "") for _, one in records if not re.search("(?i)name|名", "".join(one))}
    names = [key for key in keys if not re.fullmatch(r"[ -@_a-z]*|.*\d.*", key)]
    return _grid(Unit.ENTRY, records, (), is_titled=2 * len(names) > len(records))


def _people(tree: Tree, known: Fields, is_listed: bool = False) -> Iterator[Fields]:
    """Each value that could be a person, at any depth, with the `known` fields from around it."""
    if isinstance(tree, str) or re.fullmatch(r"\d\d?/\d\d?", _text(tree)):  # [8, 31] is one date.
        yield known | {_OTHER_TITLE: _text(tree)}
    elif isinstance(tree, list) and is_listed and all(isinstance(one, str) for one in tree):
        yield known | {str(n): _text(one) for n, one in enumerate(tree[:WIDEST], 1)}
    elif isinstance(tree, list):
        for item in tree:
            yield from _people(item, known, is_listed=True)
    else:
        yield from _people_in_mapping(tree, known, is_inner=is_listed or bool(known))


def _people_in_mapping(tree: dict[str, Tree], known: Fields, is_inner: bool) -> Iterator[Fields]:
    # A list of names holds the people who share a date, unless the mapping has a name of its own.
    names = {key: one for key, one in tree.items() if role(key) in _ANY_NAME}
    lists = [k for k, one in names.items() if isinstance(one, list) and k[-4:].lower() != "name"]
    members = [key for key in lists if len(names) == 1 or _births(names[key])]
    if not members and _is_person(tree, is_inner):
        yield known | dict(islice(_flattened(tree), WIDEST))
        return
    # Beside a list there may be its title, which is no name, or the date that its members share.
    rest = {} if _is_index(tree) else {k: one for k, one in tree.items() if isinstance(one, str)}
    shared = {key: one for key, one in rest.items() if role(key) in _DATES and is_inner}
    for key in members or [key for key in tree if key not in rest] or tree:
        outer = known.get(_TITLE, "")
        # A day may be keyed under its month.
        title = f"{outer}/{key}" if all(map(DATE_PART.fullmatch, (folded(outer), key))) else key
        yield from _people(tree[key], known | shared | ({} if members else {_TITLE: title}))


def _is_person(tree: dict[str, Tree], is_inner: bool) -> bool:
    """Whether a mapping describes one person, rather than holding people."""
    if _has_birthday(tree):
        return True
    if births := _births(tree):
        # The birthday may be in a part of the person, such as "profile".
        parts = [one for one in tree.values() if isinstance(one, dict) and _has_birthday(one)]
        return is_inner and births == len(parts) == 1 < len(tree)
    is_flat = all(isinstance(one, str) for one in tree.values())
    is_dated = any(_is_date(_text(one)) for one in tree.values())
    return is_inner and (is_flat or is_dated) and not _is_index(tree)


def _has_birthday(tree: dict[str, Tree]) -> bool:
    """Whether a mapping has one birthday of its own, unlike {"birthdays": {"Miku": "8/31"}}."""
    for one in (one for key, one in tree.items() if role(key) in (Role.BIRTHDAY, Role.DAY)):
        keys = one if isinstance(one, dict) else ()
        has_parts = any(key in ("ja", "en", "value") or role(key) is Role.DAY for key in keys)
        if has_parts or isinstance(one, str) or _is_date(_text(one)):
            return True
    return False


def _births(tree: Tree) -> int:
    if isinstance(tree, dict):
        return 1 if _has_birthday(tree) else sum(map(_births, tree.values()))
    return sum(map(_births, tree)) if isinstance(tree, list) else 0


def _is_index(tree: dict[str, Tree]) -> bool:
    """Whether a mapping goes from names to dates, or from dates to names."""
    keyed = {key: key.isdecimal() or _is_date(f"{key}: {_text(tree[key])}") for key in tree}
    has_name = any(role(key) in _NAMES and not is_dated for key, is_dated in keyed.items())
    return not has_name and 2 * sum(keyed.values()) > sum(map(bool, tree.values()))


def _is_date(text: str) -> bool:
    return has_date(folded(text))


def _flattened(tree: dict[str, Tree], outer: str = "") -> Iterator[tuple[str, str]]:
    """Label a nested value as "name (ja)", unless it is a part that has a label of its own."""
    for key, inner in tree.items():
        is_part = role(outer) and role(key) in _PARTS
        label = f"{outer} ({key})" if outer and not is_part else key
        if isinstance(inner, list) and role(key) in _NAMES:
            inner = {str(n): one for n, one in enumerate(inner, 1)}
        if isinstance(inner, dict):
            is_profile = _has_birthday(inner) and not _has_birthday(tree)
            yield from _flattened(inner, "" if is_profile else label)
        else:
            yield label, _text(inner)


def _text(tree: Tree) -> str:
    items = tree if isinstance(tree, list) else [tree]
    return "/".join(one for one in items if one and isinstance(one, str))[:LONGEST_CELL]


def _grid(unit: Unit, records: list[Record], notes: tuple[Note, ...], is_titled: bool) -> Grid:
    labels = tuple(dict.fromkeys(label for _, record in records for label in record))[:WIDEST]
    roles = [role(label) for label in labels]
    is_named = set(_ANY_NAME) & set(roles)
    if _TITLE in labels and Role.DAY in roles and Role.MONTH not in roles:
        roles[labels.index(_TITLE)] = Role.MONTH
    elif _TITLE in labels and is_titled and not is_named:
        roles[labels.index(_TITLE)] = Role.NAME
    rows = [(number, [record.get(label, "") for label in labels]) for number, record in records]
    return Grid(unit, rows, tuple(roles), labels, notes)
