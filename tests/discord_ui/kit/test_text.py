import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.discord_ui.kit.text import bold_parts, plain, signed
from bot.rosters.names import tidy


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("初音ミク", "初音ミク"),
        ("**bold** _x_ ~~y~~ ||z|| `c`", r"\*\*bold\*\* \_x\_ \~\~y\~\~ \|\|z\|\| \`c\`"),
        ("# big", r"\# big"),
        ("1. first", r"1\. first"),
        ("@everyone", "@\u200beveryone"),
        ("<@1>", "\\<@\u200b1\\>"),
        ("[a](https://b)", "\\[a\\](https:\u200b//b)"),
        ("two\nlines\u202e", "two lines"),
    ],
)
def test_a_users_text_shows_as_typed(typed, shown):
    assert plain(typed) == shown


def test_scores_carry_their_sign():
    assert [signed(n) for n in (6, 0, -20)] == ["+6", "0", "−20"]


@given(st.lists((st.text() | st.text("*\\_@:1. #")).map(tidy).filter(bool), max_size=3))
def test_names_in_bold_can_be_read_back_exactly(names):
    assert bold_parts("\n".join(f"**{plain(name)}** · 2/3" for name in names)) == names
