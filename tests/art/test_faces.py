import io
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageColor, ImageStat

from bot.art.faces import SUBJECTS, emoji_png, face, fingerprint
from bot.art.kinotake import LOOKS, MARKS
from bot.rules.kinotake.cards import Card, Flavour, Side

THEMES = {"dark": "#313338", "light": "#ffffff"}


def opened(subject):
    return Image.open(io.BytesIO(emoji_png(subject)))


def in_grey_at_emoji_size(subject, theme):
    """What is left for someone who can tell no hues apart."""
    small = opened(subject).convert("RGBA").resize((22, 22), Image.Resampling.LANCZOS)
    return Image.alpha_composite(Image.new("RGBA", small.size, THEMES[theme]), small).convert("L")


def luminance(colour):
    linear = [((value / 255 + 0.055) / 1.055) ** 2.4 for value in ImageColor.getrgb(colour)]
    return sum(w * value for w, value in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def contrast(one, other):
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def test_every_emoji_is_a_small_palette_png_with_clear_corners():
    for subject in SUBJECTS:
        image = opened(subject)
        assert (image.format, image.mode, image.size) == ("PNG", "P", (128, 128))
        assert image.convert("RGBA").getpixel((0, 127))[3] == 0
        assert len(emoji_png(subject)) < 8_000


@pytest.mark.parametrize("theme", THEMES)
def test_no_two_emojis_look_alike_at_emoji_size_even_without_colour(theme):
    small = {subject: in_grey_at_emoji_size(subject, theme) for subject in SUBJECTS}
    for one, other in combinations(SUBJECTS, 2):
        histogram = ImageChops.difference(small[one], small[other]).histogram()
        assert sum(histogram[48:]) >= 8, (one, other)  # pixels that plainly differ


@pytest.mark.parametrize("theme", THEMES)
def test_every_emoji_stands_out_from_the_theme(theme):
    spreads = [ImageStat.Stat(in_grey_at_emoji_size(s, theme)).stddev[0] for s in SUBJECTS]
    assert min(spreads) > 35


def test_flavours_differ_in_mark_and_in_lightness():
    for one, other in combinations(MARKS.values(), 2):
        assert one.path != other.path
        assert contrast(one.colour, other.colour) > 1.6


def test_the_sides_differ_in_lightness_as_well_as_in_hue():
    assert contrast(*(look.body for look in LOOKS.values())) > 2.5


def test_numbers_have_the_contrast_that_large_text_needs():
    assert min(contrast(look.body, look.figure) for look in LOOKS.values()) >= 3


def test_a_fingerprint_changes_with_its_own_art_only(monkeypatch):
    cards = [Card(5, Side.KINOKO, flavour) for flavour in (Flavour.MATCHA, Flavour.VANILLA)]
    before = [fingerprint(card) for card in cards]
    monkeypatch.setitem(MARKS, Flavour.MATCHA, MARKS[Flavour.MATCHA]._replace(colour="#000000"))
    monkeypatch.setattr("bot.art.faces.face", face.__wrapped__)
    assert [fingerprint(c) == was for c, was in zip(cards, before, strict=True)] == [False, True]
