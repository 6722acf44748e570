"""Takes markup, private details and phrases such as "'s birthday" off a name."""

import html
import re

from bot.rosters.date_forms import folded

_MARKUP = (
    r"<ref.*?(?:</ref>|/>)|!\[[^]]*\]\([^)]*\)|\[\[(?:File|Image|ファイル|画像):[^]]*\]\]",
    r"</?(?:[abipsu]|br|em|strong|span|small|sup|div|li)(?: [^<>]*)?/?>",
    r"(?<=\w)\[(?:note |注釈? ?)?\d+\](?!\()|<a?:\w+:\d+>|(?<!\S):\w+:(?!\S)",
    r"\|\|(\w[^|]*(?<! ))\|\|",
    r"\[\[(?:[^]|]*\|)?([^]]*)\]\]|\[([^][]*)\]\((?:[^()]|\([^()]*\))*\)|\[http\S+ ([^]]*)\]",
    r"\{\{(?i:nihongo|ruby|nowrap|lang\|\w+)\|([^|{}]*)[^{}]*\}\}|\{\{[^{}]*\}\}",
    r"<?https?://[^\s,;|]+|\*{2,3}([^*]+)\*{2,3}|'{2,5}(.+?)'{2,5}|~~([^~]+)~~|`([^`]+)`",
    r"(?<![\w*])(?:\*([^\s*][^*]*)\*|_{1,2}([^\s_][^_]*)_{1,2})(?![\w*])",
    # Text copied from Wikipedia repeats each date in a hidden form: (2000-03-14) March 14, 2000.
    r"\(\d{4}-\d\d-\d\d\) ?(?=\d{4}年|\w+ \w+,? \d{4})",
    r"(?<=\d{4}) ?\(\d{4}-\d\d-\d\d\)",
)
_DATE_TEMPLATE = re.compile(r"\{\{[^{}\d]*\|\d{4}\|(\d\d?)\|(\d\d?)[^{}]*\}\}")

_WORD = r"(?:birthday|b-?day|お?誕生日|生誕[祭日]|誕生祭|バースデー|生日(?:快[乐樂])?|생일)"
_CAKE = r"[🎂🎉🎈🎁🍰]\ufe0f?"
_BEFORE = re.compile(
    rf"(?:{_CAKE} ?)*(?:happy {_WORD}[ ,!]+(?:to )?|{_WORD}(?: of | ?[:\-/] ?| (?!party))"
    rf"|[(\[【]{_WORD}[)\]】] ?)|(?:{_CAKE} ?)+"
)
_AFTER = re.compile(
    rf"(?:(?:['’]s?| -|:)? (?:\d+(?:st|nd|rd|th) )?(?:birthday|b-?day)(?: is)?(?: on)?"
    rf"|(?: さん| ?님)? ?[の的의]? ?(?:\d+[歳才]の)?(?![a-z]){_WORD}は?| ?[(\[【]{_WORD}[)\]】]?"
    rf"|,? (?:was )?born(?: on)?| ?{_CAKE})(?:[ !]|{_CAKE})*(?:[(\[【].*[)\]】]|[-|] .*)?$"
)
_BESIDE_NAME = re.compile(
    r"^(?:name|名前|氏名) ?: ?| ?\((?:b\. ?|\*)?(?:[12]\d{3}年?|\d+[歳才])\)| \d+[歳才]$"
)
"""A label before a name, or a year or an age after it."""

_CONTACT = re.compile(
    r"(?<![\w.+\-])[\w.+\-]+@[a-z\d.\-]+\.[a-z]{2,}|[+(]{0,2}\d(?:[ ().\-ー]{0,2}\d){6,}"
)
"""An e-mail address, or a phone number of at least seven digits."""
_YEAR = re.compile(
    r"(?<!\d)(?:1[89]\d|20[0-3])\d(?!\d)|(?<=['’])\d\d\b|\d+([/.-])\d+\1\d+"
    r"|[\d〇一二三四五六七八九十百千]{2,}(?= ?[年년])|(?<=明治|大正|昭和|平成|令和) ?\d+"
    r"|(?<=[治正昭和平成令shr])[\d元一二三四五六七八九十](?=年)|(?<=\b[sh])\d\d?(?=生)"
)


def unmarked(text: str) -> str:
    """The text without Markdown, links, wiki marks or HTML."""
    if not re.search(r"[<\[{*_~`&:]|''|\|\||\(\d", text):
        return text
    text = _DATE_TEMPLATE.sub(r"\1月\2日", text)
    for pattern in _MARKUP:
        text = re.sub(pattern, lambda mark: "".join(mark.groups("")), text)
    return re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text)


def without_contacts(text: str) -> str:
    masked = _replaced(_CONTACT, "…", text)
    return "" if masked == "…" != text else masked


def without_years(text: str) -> str:
    return _replaced(_YEAR, "…", text)


def _replaced(pattern: re.Pattern[str], new: str, text: str) -> str:
    for match in reversed([*pattern.finditer(folded(text))]):
        text = text[: match.start()] + new + text[match.end() :]
    return text


def celebrant(phrase: str) -> tuple[str, bool]:
    """The name in a phrase such as "Miku's birthday", and whether the phrase said "birthday"."""
    name = phrase = _replaced(_BESIDE_NAME, "", phrase)
    if after := _AFTER.search(folded(name)):
        name = name[: after.start()]
    if before := _BEFORE.match(folded(name)):
        name = name[before.end() :].rstrip("!！")
    return name.strip(), name != phrase
