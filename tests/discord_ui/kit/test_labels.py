"""The text of buttons, menus, forms and suggestions."""

import pytest
from discord import ui
from hypothesis import given
from hypothesis import strategies as st

from bot.discord_ui.kit.labels import fit_form, fitted, suggestion
from bot.discord_ui.kit.screen import Button, ChannelMenu, Choice, Menu, Picture, row, screen
from bot.discord_ui.kit.text import clip
from tests.support.limits import assert_fits, assert_labels_fit, length

WORST = "\u202e" + "🍄" * 600
CHARACTERS = ("a", "字", "🍄", "🇯🇵", "👍🏽", "👩‍👩‍👧", "e\u0301", "1️⃣", "葛\U000e0100")


@given(st.lists(st.sampled_from(CHARACTERS), max_size=12), st.integers(1, 20))
def test_text_is_cut_between_characters_and_as_late_as_it_can_be(characters, limit):
    cuts = ["".join(characters[:n]) + "…" for n in range(len(characters))] + ["".join(characters)]
    text = cuts[-1]
    assert fitted(text, limit) == [cut for cut in cuts if length(cut) <= limit][-1]
    assert clip(text, limit) == [cut for cut in cuts if len(cut) <= limit][-1]


@pytest.mark.parametrize("control", "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
def test_direction_controls_are_dropped_but_leave_no_empty_label(control):
    assert (fitted(f"A{control}oi", 3), fitted(control, 3)) == ("Aoi", "…")


def test_every_label_of_a_screen_is_made_to_fit():
    shown = screen(
        row(Button(WORST, "button")),
        Menu("menu", WORST, (Choice(WORST, "value", WORST),)),
        ChannelMenu("channels", WORST, (), ()),
        Picture("picture.png", b"", WORST),
    )
    assert_fits(shown)


def test_every_label_of_a_form_or_a_suggestion_is_made_to_fit():
    form = ui.Modal(title=WORST, custom_id="form")
    radios = ui.RadioGroup(custom_id="radios")
    radios.add_option(label=WORST, value="value", description=WORST)
    for field in (ui.TextInput(custom_id="box", placeholder=WORST), radios):
        form.add_item(ui.Label(text=WORST, description=WORST, component=field))
    with pytest.raises(AssertionError):
        assert_labels_fit(form.to_dict())
    fit_form(form)
    assert_labels_fit(form.to_dict())
    assert suggestion(WORST, "value").name == "🍄" * 49 + "…"
