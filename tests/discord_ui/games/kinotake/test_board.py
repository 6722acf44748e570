from dataclasses import replace

import pytest

from bot.discord_ui.games.kinotake.board import gauge
from bot.discord_ui.games.kinotake.narration import explain
from bot.locales import language
from bot.rules.kinotake import refusals
from bot.rules.kinotake.actions import PlaySet, PlaySuginoko, StopGiving
from tests.discord_ui.table.screens.scenes import after, public_screen, table_at, words
from tests.rules.kinotake.notation import KINOKO, held, position


@pytest.mark.parametrize(("count", "lit"), [(0, 0), (1, 1), (8, 1), (56, 7), (57, 8), (64, 8)])
def test_the_gauge_fills_as_the_count_nears_64(count, lit):
    assert gauge(count).count("▫️") == 8 - lit


def test_the_table_tells_a_burst_and_says_what_is_owed():
    state = position("T8 K1 K2 K4 K5 K6 K7 T1", count=62)
    shown = words(public_screen(after(table_at(state), PlaySet(held(state, "T8")))))
    assert "**Aoi** played 🎍8 → 70" in shown
    assert "**BURST!** **Aoi** went 6 over and flips to 🎍Takenoko" in shown
    assert "**Aoi** must throw away 6 cards" in shown


def test_a_ceasefire_shows_the_arithmetic_of_each_score():
    state = position("S12 T1", pile="K1m", others=("K8m K3v T2m S9", "K8c K8s K4c"), count=64)
    table = after(table_at(state), PlaySuginoko(*held(state, "S12")), StopGiving())
    shown = words(public_screen(table))
    assert "> **Aoi** played 🌲12 → 64" in shown
    assert "🟦 **Ben** 🍄 **+6**\n🍄3 🍄8★ 🎍2★ 🌲9\n-# +3 +16★ −4★ −9" in shown
    assert "**Aoi** 🍄 **+28**\n-# −2 × the other two (+6 −20)" in shown
    assert "**+6**\n-# +3 +16★" in words(public_screen(table, picture=b"png"))
    later = replace(table, state=replace(table.state, round=2))
    assert "**+6** (total +6)" in words(public_screen(later))


def test_names_with_markup_stay_plain_text():
    screen = public_screen(table_at(position(), ("@everyone", "**b** <@1>", "# [a](b)")))
    assert "@everyone" not in words(screen)
    assert r"\*\*b\*\* \<@" in words(screen)
    assert screen.pings == ()


def test_every_refusal_has_a_reason():
    details = {"NeedsOppositeSide": [KINOKO], "MustPlay": [KINOKO]}
    details |= {"WrongCompanions": [2], "WrongPayment": [6]}
    kinds = [
        k for k in vars(refusals).values() if getattr(k, "__module__", "") == refusals.__name__
    ]
    reasons = [explain(kind(*details.get(kind.__name__, [])), language("ja")) for kind in kinds]
    assert len(reasons) >= 10
    assert all(reasons)
