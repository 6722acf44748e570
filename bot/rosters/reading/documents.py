"""Parses JSON and YAML into the same kind of tree, in which every scalar is text."""

import json
import re
from collections.abc import Iterable
from itertools import chain
from typing import Any

from bot.rosters.date_forms import skip
from bot.rosters.dates import written
from bot.rosters.faults import Reason, Refused
from bot.rosters.limits import FILE_BYTES
from bot.rosters.names import tidy
from bot.rosters.reading.grid import LONGEST_CELL, WIDEST
from bot.rosters.reading.headers import Role, role

Tree = str | list["Tree"] | dict[str, "Tree"]

JSON = re.compile(
    r"(?s)(?:(?://|#)[^\n]*+|/\*.*?\*/|\s)*+"
    r'(?:[\[\s]*+\{\s*+"|(?:[\[{]\s*+)++(?:"[^"]*+"\s*+[,\]]|/[/*]|[]}\s]*+$))'
)
"""JSON begins with brackets and a quoted text, unlike "[Vocaloid] Miku 8/31"."""
YAML = re.compile(
    r"(?m)^( *+)(?:-|[^#:\n]++:.*+)\n+\1 [ -]*+([^#:\n]++):(?s:.*?)\n[ -]*+\2:"
    r"|\{\s*+['\"]?\w++['\"]?:[ '\"]|[:-] \[[^],\n]*+,"
)
"""An indented key that recurs, or a mapping or list in brackets. Typed lines have neither."""

_GAP = re.compile(r"[\s,]*")
_CONTROLS = re.compile(r"[\0-\x08\v\f\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_DEEPEST = 50
_GROWTH, _VALUE_COST = 16, 4
"""Aliases may make a text 16 times as long, where each value counts as 4 more characters."""


def parse_json(text: str) -> Tree:
    """Several values may follow one another, as in JSON Lines."""
    decoder = json.JSONDecoder(
        object_pairs_hook=lambda pairs: tuple(chain(*pairs)), parse_float=str, parse_int=str
    )
    values, at = [], 0
    try:
        while (at := skip(_GAP, text, at)) < len(text):
            value, at = decoder.raw_decode(text, at)
            values.append(value)
    except RecursionError:
        raise Refused(Reason.TOO_NESTED) from None
    except json.JSONDecodeError as error:
        before, after, problem = text[: error.pos], text[error.pos :], error.msg
        if after.startswith(("//", "/*", "#")):
            problem = "comment"
        elif not after or (before.rstrip().endswith(",") and after[0] in "]}"):
            before, problem = before.rstrip(), "trailing comma" if after else "end of stream"
        raise Refused(Reason.BAD_SYNTAX, before.count("\n") + 1, problem) from None
    return _documents(values)


def parse_yaml(text: str, is_declared: bool) -> Tree:
    """Values are built here from libyaml's events, because its builder recurses with no limit."""
    import yaml

    # "Android #18" is a name, and so is "Team #Leek" unless the file is declared to be YAML.
    # After a no-break space, the sign begins no comment.
    sign = r"(?<=[^\W\d]) (?=#\d)" if is_declared else r"(?<=[^\W\d]) (?=#\S)"
    aliases = set(re.findall(r"\*([\w-]+)", text))
    stack: list[tuple[str | None, list[object]]] = [(None, [])]
    anchors: dict[str | None, object] = {}
    try:
        for event in yaml.parse(re.sub(sign, "\xa0", _CONTROLS.sub("", text)), yaml.CBaseLoader):
            match event:
                case yaml.CollectionStartEvent() if len(stack) > _DEEPEST:
                    raise Refused(Reason.TOO_NESTED)
                case yaml.CollectionStartEvent():
                    anchors[event.anchor] = None  # An alias inside its own anchor is blank.
                    stack.append((event.anchor, []))
                case yaml.CollectionEndEvent():
                    anchor, items = stack.pop()
                    is_list = isinstance(event, yaml.SequenceEndEvent)
                    anchors[anchor] = items if is_list else tuple(items)
                    stack[-1][1].append(anchors[anchor])
                case yaml.NodeEvent():
                    if isinstance(event, yaml.ScalarEvent):
                        anchors[event.anchor] = _scalar(event, aliases)
                    stack[-1][1].append(anchors[event.anchor])
    except (KeyError, UnicodeError) as error:  # An alias has no anchor, or a tag is not UTF-8.
        mark: Any = event.start_mark
        problem = "undefined alias" if isinstance(error, KeyError) else "escape"
        raise Refused(Reason.BAD_SYNTAX, mark.line + 1, problem) from None
    except yaml.MarkedYAMLError as error:
        # An unclosed quotation or a missing colon is noticed some lines after it begins.
        began = re.search("quoted|simple key", error.context or "")
        mark = error.context_mark if began else error.problem_mark
        raise Refused(Reason.BAD_SYNTAX, mark.line + 1, error.problem or "") from None
    if _expanded_size(stack[0][1], {}) > min(_GROWTH * len(text), 3 * FILE_BYTES):
        raise Refused(Reason.TOO_NESTED)
    return _documents(stack[0][1])


def _scalar(event: Any, aliases: set[str]) -> str:
    text: str = event.value
    if event.anchor and event.anchor not in aliases:  # "&TEAM K" is a name.
        return f"&{event.anchor} {text}"
    before_comment = text.partition("\xa0#")[0]
    if before_comment != text and written(before_comment).meanings:
        return before_comment
    return "" if text in ("~", "null") and not event.style else text


def _expanded_size(value: object, known: dict[int, int], depth: int = 0) -> int:
    """The size with every alias written out. `known` lets each collection be measured only once."""
    if not isinstance(value, list | tuple):
        return _VALUE_COST + min(len(str(value)), LONGEST_CELL)
    if depth > _DEEPEST + 1:
        raise Refused(Reason.TOO_NESTED)
    if id(value) not in known:
        known[id(value)] = _VALUE_COST + sum(_expanded_size(one, known, depth + 1) for one in value)
    return known[id(value)]


def _documents(values: list[Any]) -> Tree:
    return _tree(values[0] if len(values) == 1 else values)


def _tree(value: object, depth: int = 0) -> Tree:
    """In a parser's value, a mapping is a tuple of keys and values in turn."""
    if depth > _DEEPEST:
        raise Refused(Reason.TOO_NESTED)
    if isinstance(value, list | tuple):
        return _collection([_tree(one, depth + 1) for one in value], isinstance(value, tuple))
    return "" if value is None else tidy(str(value)[:LONGEST_CELL])


def _collection(items: list[Tree], is_mapping: bool) -> Tree:
    if is_mapping:
        keys = (key if isinstance(key, str) else "" for key in items[::2])
        return _mapping(zip(keys, items[1::2], strict=True))
    # A list of single pairs, such as "- Miku: 8/31", is another way to write a mapping.
    pairs = _profile(items) or list(filter(None, map(_pair, items)))
    return _mapping(pairs) if items and len(pairs) == len(items) else items


def _mapping(pairs: Iterable[tuple[str, Tree]]) -> Tree:
    """A repeated key begins another mapping, so that neither of its values is lost."""
    mappings: list[Any] = [{}]
    for key, value in pairs:
        if key in mappings[-1]:
            mappings.append({})
        mappings[-1][key] = value
    for mapping in mappings:
        merged = mapping.pop("<<", [])
        for base in merged if isinstance(merged, list) else [merged]:
            mapping.update(base | mapping if isinstance(base, dict) else {})
    return mappings if mappings[1:] else mappings[0]


def _profile(items: list[Tree]) -> list[tuple[str, Tree]]:
    """Pairs such as ["Birthday", "8/31"]. Without that label, they could be the rows of a table."""
    pairs = []
    for item in items:
        match item:
            case [str(label), str(value)] | {"name": str(label), "value": str(value)}:
                pairs.append((label, value))
    is_profile = any(role(k) is Role.BIRTHDAY and written(v).meanings for k, v in pairs[:WIDEST])
    return [*pairs] if is_profile else []


def _pair(item: Tree) -> tuple[str, Tree] | None:
    match item:
        case {"label": str(key), "value": value} | {"key": str(key), "value": value}:
            return key, value
        case {"value": value, **rest} if len(rest) == 1:
            return str(*rest.values()), value
    return next(iter(item.items())) if isinstance(item, dict) and len(item) == 1 else None
