import pytest

from bot.discord_ui.kit.text import plain, signed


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
