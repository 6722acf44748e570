from random import Random

import pytest

from bot.computer.kinotake import hard as kinotake_hard
from bot.computer.network import Network
from bot.computer.toyon import hard as toyon_hard
from bot.rules.toyon.state import Phase
from tests.computer.trainers import examples, kinotake_view, toyon_view


def test_packed_integers_give_what_plain_floats_would_whatever_the_signs():
    chance = Random(0)
    layers = [
        [[round(chance.uniform(-2, 2), 4) for _ in range(outputs)] for _ in range(inputs + 1)]
        for inputs, outputs in [(6, 9), (9, 5), (5, 1)]
    ]
    for _ in range(50):
        signals = features = [chance.randrange(-12, 12) / 4 for _ in range(6)]
        for biases, *rows in layers:
            sums = [
                bias + sum(x * row[unit] for x, row in zip(signals, rows, strict=True))
                for unit, bias in enumerate(biases)
            ]
            signals = [max(total, 0) for total in sums]
        assert Network(layers).rate(features) == pytest.approx(sums[0])


def test_a_network_refuses_features_that_it_was_not_trained_for():
    with pytest.raises(ValueError, match="shorter"):
        Network([[[0], [1], [1]]]).rate([1, 2, 3])


def rated_in_kinotake(example):
    return kinotake_hard.rated_moves(kinotake_view(example))


def rated_in_toyon(example):
    view = toyon_view(example)
    rate = toyon_hard.rated_turns if view.asked is Phase.TURN else toyon_hard.rated_answers
    return rate(view)


@pytest.mark.parametrize(
    ("game", "rated"), [("kinotake", rated_in_kinotake), ("toyon", rated_in_toyon)]
)
def test_hard_rates_a_position_as_its_trainer_did(game, rated):
    positions = examples(game)
    best = [max(rating for rating, _ in rated(example)) for example in positions]
    assert len(positions) >= 20
    assert best == pytest.approx([example["rating"] for example in positions], abs=0.002)
