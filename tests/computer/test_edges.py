import json
from itertools import combinations, product
from pathlib import Path
from random import Random
from statistics import fmean

import pytest

from bot.computer.edges import edges
from bot.computer.toyon.edge import WEAKEST, edge, estimate
from bot.rules.contract import Birthday
from bot.rules.toyon.spelling import DATES
from bot.rules.toyon.state import Options

EXAMPLES = Path(__file__).parents[2] / "training" / "edge.examples.jsonl"


def listed(dates):
    return [Birthday("", *date) for date in dates]


PAIRS_OF_SIX = listed(combinations((3, 4, 5, 6, 7, 10), 2))


def test_the_bot_estimates_a_list_as_the_trainer_did():
    examples = [json.loads(line) for line in EXAMPLES.read_text().splitlines()]
    assert len(examples) > 20
    for example in examples:
        dates = listed(map(int, date.split("/")) for date in example["dates"].split())
        found = estimate(dates, example["seats"], Options(**example["options"]))
        assert found == pytest.approx(example["edge"], abs=0.01), example


def test_every_pair_of_six_ranks_has_an_edge_that_grows_with_length_and_fewer_seats():
    two, four = (edge(PAIRS_OF_SIX, seats, Options()) for seats in (2, 4))
    assert two > 1.5
    assert 0.5 < four < two
    assert 0.5 < edge(PAIRS_OF_SIX, 2, Options(target=5)) < two


@pytest.mark.parametrize(("seats", "target"), [*product((2, 4, 6), (5, 15))])
def test_random_lists_have_no_edge_on_average(seats, target):
    chance, options = Random(0), Options(target=target)
    found = [edge(listed(chance.sample(DATES, 15)), seats, options) for _ in range(60)]
    assert abs(fmean(found)) < 0.2


def test_only_the_hands_that_a_list_spells_matter():
    turned_round = listed((one.day, one.month) for one in reversed(PAIRS_OF_SIX))
    assert estimate(turned_round, 4, Options()) == estimate(PAIRS_OF_SIX, 4, Options())
    assert estimate(PAIRS_OF_SIX * 2, 4, Options()) == estimate(PAIRS_OF_SIX, 4, Options())


def test_edges_are_coarse_and_a_hopeless_list_gets_only_the_largest_allowance():
    strong, hopeless = edges("toyon", {}, [PAIRS_OF_SIX, listed([(9, 29)] * 15)])
    assert hopeless == WEAKEST
    assert strong == round(strong * 20) / 20
