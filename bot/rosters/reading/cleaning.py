"""Taking markup, and phrases such as "'s birthday", off a name."""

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
_YEAR = re.compile(r" ?\((?:b\. ?|\*)?(?:[12]\d{3}年?|\d+[歳才])\)| \d+[歳才]$")


def unmarked(text: str) -> str:
    """The text without Markdown, links, wiki marks or HTML."""
    if not re.search(r"[<\[{*_~`&:]|''|\|\|", text):
        return text
    text = _DATE_TEMPLATE.sub(r"\1月\2日", text)
    for pattern in _MARKUP:
        text = re.sub(pattern, lambda mark: "".join(mark.groups("")), text)
    return re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text)


def celebrant(phrase: str) -> tuple[str, bool]:
    """The name in a phrase such as "Miku's birthday", and whether the phrase said "birthday"."""
    if year := _YEAR.search(folded(phrase)):
        phrase = phrase[: year.start()] + phrase[year.end() :]
    name = phrase
    if after := _AFTER.search(folded(name)):
        name = name[: after.start()]
    if before := _BEFORE.match(folded(name)):
        name = name[before.end() :].rstrip("!！")
    return name.strip(), name != phrase
