"""The trainers' C++ copies of the rules agree with the bot's.

After a change to a rule, change training/ to match and run `scripts/check-trainers --renew`.
"""

import os
from functools import cache

import pytest

from bot.rules import GAMES
from tests.training.recordings import (
    COMMITTED,
    choices,
    depends_on,
    read,
    situations_in,
    situations_needed,
)

# scripts/check-trainers names a folder of fresh matches here.
FOLDER = os.environ.get("TEST_TRAINER_MATCHES", COMMITTED)


@cache
def matches(game):
    return read(FOLDER, game)


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_play_the_trainers_matches_alike_in_every_situation(game):
    unseen = situations_needed(game)
    for match in matches(game):
        unseen -= situations_in(match, unseen)
    assert unseen == set()


@pytest.mark.parametrize(
    ("game", "option", "value"), [(game, *choice) for game in GAMES for choice in choices(game)]
)
def test_each_value_of_each_option_makes_a_difference_to_a_recorded_match(game, option, value):
    assert any(depends_on(match, option, value) for match in matches(game))
