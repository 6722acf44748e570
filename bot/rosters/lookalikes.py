"""Whether two names could be mistaken for each other, by the method of Unicode's UTS #39."""

import unicodedata
from functools import cache, lru_cache

import regex

from bot.rosters.names import INVISIBLE, search_key

# Invisible characters count where they change an emoji: the joiner in a family, and the tags
# that tell England's flag from Scotland's.
_UNSEEN = regex.compile(
    r"(?P<emoji>(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}]\ufe0f?)\u200d"
    r"(?=\p{Extended_Pictographic})|\U0001f3f4[\U000e0061-\U000e007a]{5}\U000e007f)"
    f"|{INVISIBLE}"
)
# On a Latin letter or a digit, a mark from any script is at most an accent or a speck.
_SPECKS = regex.compile(r"(?<=[\p{Latin}\d])\p{Nonspacing_Mark}+")
_DIRECTION_MARK = "\u200e"


def look_alike(one: str, other: str) -> bool:
    return not appearances(one).isdisjoint(appearances(other))


def appearances_with_any_number(name: str) -> set[str]:
    """Like `appearances`, but all numbers are the same, as are letters that look like digits."""
    digits = regex.escape("".join(appearances("0123456789")))
    return {regex.sub(f"[{digits}]+", "0", key) for key in appearances(name)}


@lru_cache(maxsize=4096)
def appearances(name: str) -> frozenset[str]:
    """Keys that are only for comparing: names that share a key look alike.

    One key is not enough, because a capital I looks like "l" and is also the capital of "i".
    So the first key replaces look-alike letters before ignoring case, and the second after.
    """
    seen = _UNSEEN.sub(lambda found: found["emoji"] or "", name)
    return frozenset(_skeleton(_skeleton(text).casefold()) for text in (seen, search_key(seen)))


def _skeleton(text: str) -> str:
    # Twice, because some characters have a look-alike only before NFKD, and others only after.
    for form in ("NFD", "NFKD"):
        text = unicodedata.normalize(form, text).translate(_prototypes())
    return "".join(_SPECKS.sub("", unicodedata.normalize("NFD", text)).split())


@cache
def _prototypes() -> dict[int, str]:
    """For each confusable character, the text that stands for all the characters like it."""
    # Imported on first use, since the table takes memory that a bot without themes can save.
    from confusable_homoglyphs.confusables import confusables_data

    # The library lists each pair in both directions, so a prototype lists all of its look-alikes,
    # and each of them lists only the prototype. Right-to-left text has direction marks around it.
    alike = {
        text.strip(_DIRECTION_MARK): [twin["c"].strip(_DIRECTION_MARK) for twin in twins]
        for text, twins in confusables_data.items()
    }
    return {
        ord(char): twin
        for char, (twin, *more) in alike.items()
        if len(char) == 1 and not more and (len(twin) > 1 or len(alike[twin]) > 1 or twin < char)
    }
