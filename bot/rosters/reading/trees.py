"""Finds the people in a JSON or YAML document. Their keys become headings.

A mapping is one person, unless it is a group: it pairs names with dates, holds several dated
entries or a list of any, or only wraps other mappings. Each entry of a group is read in turn.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from bot.rosters.date_forms import folded, has_date
from bot.rosters.dates import DATE_PART, written
from bot.rosters.limits import FILE_ROWS
from bot.rosters.reading.documents import Tree
from bot.rosters.reading.draft import Unit
from bot.rosters.reading.grid import LONGEST_CELL, WIDEST, Grid
from bot.rosters.reading.headers import DATE_ROLES, Role, role
from bot.rosters.reading.lines import read_lines
from bot.rosters.reading.records import Fields, labelled_grid

_KEY, _VALUE = "", "…"
"""The labels of the key that an entry is under, and of a value that has no key of its own."""
_NAMES = (Role.STAGE_NAME, Role.NAME, Role.SOME_NAME, Role.GIVEN_NAME)
_PARTS = (Role.MONTH, Role.DAY, Role.FAMILY_NAME, Role.GIVEN_NAME)
_STAMP = re.compile(
    r"(?i)version|(?:last_?)?(?:created|updated|modified|generated|exported)(?:_?at)?"
    r"|(?:作成|更新|出力)日時?"
)
"""These fields describe the file. They look like dates, but are never anyone's birthday."""


class _Mapping:
    """A mapping and what is known about it, worked out once so that deep nesting stays cheap."""

    def __init__(self, tree: dict[str, Tree]) -> None:
        tree = {k: v for k, v in tree.items() if not (isinstance(v, str) and _STAMP.fullmatch(k))}
        self.fields: dict[str, Node] = {key: _node(value) for key, value in tree.items()}
        self.roles = roles = {key: role(key) for key in tree}
        self.names = [key for key in tree if roles[key] in _NAMES]
        texts = {key: _text(value) for key, value in self.fields.items() if value}
        self.has_birthday = any(_is_birthday(roles[key], self.fields[key]) for key in tree)
        has_date_key = any(roles[key] is Role.SOME_DATE for key in texts)
        dated = [] if self.has_birthday else [k for k, text in texts.items() if _is_dated(text)]
        has_name = any(texts.get(key) and key not in dated for key in self.names)
        # An index goes from dates to names, or from names to dates.
        self.is_index = not (self.has_birthday or has_name) and _mostly(
            [k.isdecimal() or _is_dated(k) or (k in dated and not roles[k]) for k in texts]
        )
        self.inside = _count([*self.fields.values()])
        self.is_person = self.has_birthday or (
            has_name and has_date_key and not self.inside["names"]
        )
        """True if it is a person whatever else it holds, such as a list of friends or of songs."""
        self.count = self.inside + Counter(
            birthdays=self.has_birthday,
            dates=len(tree) if self.is_index else bool(dated or has_date_key or self.has_birthday),
            names=any(map(_is_like_a_name, tree)) if self.is_index else has_name,
        )

    def is_group(self, is_root: bool) -> bool:
        # Where there is a key such as "birthday", other dates do not count: songs are not people.
        kind = "birthdays" if self.count["birthdays"] else "dates"
        lists: list[Node] = [value for value in self.fields.values() if isinstance(value, list)]
        has_several = self.inside["birthdays" if self.is_person else kind] > 1
        if self.is_index or has_several or _count(lists)[kind]:
            return True
        if self.is_person or (self.names and len(self.fields) > 1):
            return False
        is_bare = not any(isinstance(value, str) for value in self.fields.values())
        wraps = len(self.fields) == 1 or any(map(_is_like_a_name, self.fields))
        return is_root or (is_bare and wraps)


Node = str | list["Node"] | _Mapping


def read_tree(tree: Tree) -> Grid:
    people = list(islice(_people(_node(tree), {}, is_root=True), FILE_ROWS + 1))
    labels = {label for person in people for label in person}
    roles = set(map(role, labels))
    keys = {person[_KEY] for person in people if _KEY in person}
    values = [person.get(_VALUE, "") for person in people]
    if _mostly([*map(_is_line, values)]) and len(keys) < len(people):
        return read_lines(list(enumerate(values, 1)), ())
    keys_are_names = 2 * sum(map(_is_like_a_name, keys)) > len(people)
    has_names = roles.intersection(_NAMES) or re.search("(?i)name|名", " ".join(labels))
    known = {_VALUE: Role.BIRTHDAY} if _mostly([*map(_is_dated, values)]) else {}
    if Role.DAY in roles and Role.MONTH not in roles:
        known[_KEY] = Role.MONTH
    elif keys_are_names and not has_names:
        known[_KEY] = Role.NAME
    elif has_names and not keys_are_names:
        for person in people:  # The keys are ids, so make them the last column on offer.
            person[_KEY] = person.pop(_KEY, "")
    return labelled_grid(Unit.ENTRY, list(enumerate(people, 1)), known)


def _people(node: Node, around: Fields, is_root: bool = False) -> Iterator[Fields]:
    """Everything that could be a person, with the fields that it takes from `around` it."""
    if isinstance(node, str) or re.fullmatch(r"\d\d?/\d\d?", _text(node)):  # [8, 31] is one date.
        yield around | {_VALUE: _text(node)}
    elif isinstance(node, list):
        for item in node:
            if isinstance(item, list) and all(isinstance(cell, str) for cell in item):
                yield around | {str(n): _text(cell) for n, cell in enumerate(item[:WIDEST], 1)}
            else:
                yield from _people(item, around)
    elif _lists_names(node):
        dates = {
            key: _text(node.fields[key]) for key, held in node.roles.items() if held in DATE_ROLES
        }
        yield from _people(node.fields[node.names[0]], around | dates)
    else:
        is_group = node.is_group(is_root)
        if node.is_person or not is_group:
            yield around | dict(islice(_flattened(node), WIDEST))
        if is_group:
            yield from _members(node, around)


def _members(group: _Mapping, around: Fields) -> Iterator[Fields]:
    """The people in a group. Its own plain values, such as a title or a version, are left out."""
    fields, roles, outer = group.fields, group.roles, around.get(_KEY, "")
    are_entries = group.is_index or all(isinstance(value, str) for value in fields.values())
    month = {key: _text(fields[key]) for key in fields if roles[key] is Role.MONTH}
    for key, value in fields.items():
        is_entry = _is_like_a_name(key) and not roles[key] and _is_dated(_text(value))
        if are_entries or is_entry or not isinstance(value, str):
            is_day = all(DATE_PART.fullmatch(folded(part)) for part in (outer, key))
            yield from _people(value, around | month | {_KEY: f"{outer}/{key}" if is_day else key})


def _flattened(person: _Mapping, outer: str = "") -> Iterator[tuple[str, str]]:
    """Label a nested value as "name (ja)", unless it is a part of a name or of a date."""
    for key, value in person.fields.items():
        label = f"{outer} ({key})" if outer else key
        if outer and role(outer):
            label = next((part for part in (key, f"{key} name") if role(part) in _PARTS), label)
        if isinstance(value, _Mapping):
            is_profile = value.has_birthday and not person.has_birthday
            yield from _flattened(value, "" if is_profile else label)
        elif isinstance(value, list) and key in person.names:
            yield from ((f"{label} ({n})", _text(one)) for n, one in enumerate(value, 1))
        else:
            yield label, _text(value)


def _node(tree: Tree) -> Node:
    if isinstance(tree, dict):
        return _Mapping(tree)
    return tree if isinstance(tree, str) else [*map(_node, tree)]


def _count(nodes: list[Node]) -> Counter[str]:
    """How many entries with "names", "birthdays" and "dates" there are, at any depth."""
    count = Counter[str]()
    for node in nodes:
        if isinstance(node, _Mapping):
            count.update(node.count)
        elif isinstance(node, list):
            count.update(_count(node), dates=sum(_is_line(_text(item)) for item in node))
    return count


def _lists_names(node: _Mapping) -> bool:
    """Whether it is like {date: 12/27, names: [Rin, Len]}. Under "name", a list is one person's."""
    is_plural = len(node.names) == 1 and not node.names[0].lower().endswith("name")
    return is_plural and isinstance(node.fields[node.names[0]], list) and not node.inside["dates"]


def _is_birthday(held: Role | None, value: Node) -> bool:
    """Whether a field is one birthday, unlike "birthdays: {Miku: 8/31}" or "Day: 1/2"."""
    if held is not Role.BIRTHDAY:
        return held is Role.DAY and bool(DATE_PART.fullmatch(folded(_text(value))))
    if isinstance(value, _Mapping):
        return Role.DAY in value.roles.values() or bool({"ja", "en", "value"} & set(value.fields))
    return isinstance(value, str) or bool(written(_text(value)).meanings)


def _is_like_a_name(key: str) -> bool:
    """Ids and the keys of fields are in lower case, or have digits."""
    return not re.fullmatch(r"[a-z_ .-]*|.*\d.*", key)


def _is_line(text: str) -> bool:
    """Whether a text has a date and more, as "Miku 8/31" has."""
    return _is_dated(text) and not written(text).meanings


def _is_dated(text: str) -> bool:
    return has_date(folded(text))


def _mostly(flags: list[bool]) -> bool:
    return 2 * sum(flags) > len(flags)


def _text(node: Node) -> str:
    items = node if isinstance(node, list) else [node]
    return "/".join(one for one in items if one and isinstance(one, str))[:LONGEST_CELL]
