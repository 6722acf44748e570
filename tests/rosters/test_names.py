"""Names that look blank, and names that look like one another."""

import pytest

from bot.rosters.faults import BadEntry
from bot.rosters.lookalikes import look_alike
from bot.rosters.names import tidy
from bot.rosters.typed import typed_birthday

FAMILY = "👨\u200d👩\u200d👧"
ENGLAND, SCOTLAND = (
    "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in code) + "\U000e007f"
    for code in ("gbeng", "gbsct")
)


@pytest.mark.parametrize(
    ("real", "copies"),
    [
        ("Heroes", ["Her\u200does", "Her\u00adoes", "H\u0435roes", "Ｈｅｒｏｅｓ", "HER0ES"]),
        ("Heroes", ["Heroes\u3164", "Heroes\u2800", "He\ufe0fro\U000e0061es", "ΗΕRΟΕS", "𝐇eroes"]),
        ("Heroes", ["Heroes\u0e3a", "He\u1ab5roes", "H\u0435\u0e3aroes"]),
        ("Villains", ["ViIIains", "VILLAINS", "Vi11ains", "Vi\u05d5\u0627ains", "Vil lains"]),
        ("Anime", ["Anirne", "ANIME", "Animé"]),
        ("カードヒーロー", ["力一ドヒ一口一", "ｶｰﾄﾞﾋｰﾛｰ", "カート\u3099ヒーロー", "かーどひーろー"]),
        ("❤️ Heroes", ["❤ Heroes", "❤\u200d Heroes"]),
    ],
)
def test_copies_of_a_name_look_like_it(real, copies):
    assert [copy for copy in copies if not look_alike(real, copy)] == []


@pytest.mark.parametrize(
    "names",
    [
        ["ハン", "バン", "パン"],
        ["びよういん", "びょういん"],
        ["キツネ", "キッネ"],
        ["シン", "ツン", "ソン"],
        ["Mail", "Mall"],
        ["Part 1", "Part 2"],
        [FAMILY, "👨👩👧", ENGLAND, SCOTLAND, "🏴", "👍", "👍🏽", "🇯🇵", "🇰🇷"],
    ],
)
def test_names_that_differ_stay_different(names):
    assert [(a, b) for a in names for b in names if a != b and look_alike(a, b)] == []


@pytest.mark.parametrize(
    "blank", ["\u3164", "\u2800 \u2800", "\uffa0", "\u115f\u1160", "\u00ad", "\u200d", "\u0301"]
)
def test_a_name_that_looks_blank_is_no_name(blank):
    assert tidy(blank) == ""
    with pytest.raises(BadEntry):
        typed_birthday(blank, "2/3")


@pytest.mark.parametrize("name", [FAMILY, ENGLAND, "❤️", "1️⃣", "葛\U000e0100城", "⠁"])
def test_emoji_and_variant_kanji_are_stored_as_typed(name):
    assert tidy(name) == name
