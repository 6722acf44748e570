"""Every page of the rules fits Discord's limits, in both languages."""

import pytest

from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.learning.screens import page_screen
from bot.locales import CODES, language
from bot.rules import GAMES
from tests.rules.playing import rule_combinations
from tests.support.limits import assert_fits


@pytest.mark.parametrize("code", CODES)
def test_every_screen_fits(code):
    _ = language(code)
    for game, ui in GAME_UIS.items():
        usual, *_others, all_changed = rule_combinations(GAMES[game])
        for changed in (usual, all_changed):
            pages = ui.rules_pages(GAMES[game].read_options(changed), _)
            for number in range(1, len(pages) + 1):
                assert_fits(page_screen(game, changed, pages, number, b"png", _))
