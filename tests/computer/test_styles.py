"""The pool of styles in benchmarks/, which is only a test of hard if each is what it says."""

import pytest

from benchmarks.styles import kinotake, toyon
from benchmarks.styles.__main__ import POOLS, plan_for, play
from bot.computer.levels import Level
from bot.rules.kinotake.game import KINOTAKE
from bot.rules.toyon.actions import Claim, Pass
from bot.rules.toyon.game import TOYON
from bot.simulation.match import play_match
from tests.rules.kinotake import notation as k
from tests.rules.toyon import notation as t


@pytest.mark.parametrize(("game", "style"), [(g, style) for g in POOLS for style in POOLS[g]])
def test_every_style_plays_whole_matches_and_not_as_normal_does(game, style):
    plan = plan_for(game, Level.NORMAL, "test")
    styled = [play(plan, style, number).scores for number in range(3)]
    assert styled != [play_match(plan, number).scores for number in range(3)]


@pytest.mark.parametrize(
    ("style", "played"), [("set-shedder", "T7 T7"), ("12-hoarder", "T7"), ("timid", "T1")]
)
def test_kinotake_styles_part_ways_over_one_hand(style, played):
    view = KINOTAKE.view(k.position("S12 T1 T7 T7 K5 K6", count=40), 0)
    assert kinotake.STYLES[style].choose(view, "seed").cards == k.cards(played)


@pytest.mark.parametrize(
    ("style", "answer"), [("Direct hunter", Claim()), ("Kaeshi trapper", Pass())]
)
def test_only_the_trapper_lets_a_direct_go(style, answer):
    game = t.play(t.position("4h 7", "4 6", dates={1: "4/6"}), "4h")
    assert toyon.STYLES[style].choose(TOYON.view(game, 1), "seed") == answer
