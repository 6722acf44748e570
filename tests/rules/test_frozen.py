"""`frozen.py` fills a dataclass's `__dict__` itself, and must give what `dataclasses` gives."""

import dataclasses

import pytest

from bot.rules.frozen import maker, replace


@dataclasses.dataclass(frozen=True)
class Seat:
    hand: tuple[int, ...]
    score: int


@pytest.mark.parametrize(
    "seat", [maker(Seat)(hand=(1, 2), score=3), replace(Seat((1, 2), 0), score=3)]
)
def test_a_quickly_made_value_is_like_any_other(seat):
    usual = Seat((1, 2), 3)
    assert (seat, hash(seat), repr(seat)) == (usual, hash(usual), repr(usual))
    with pytest.raises(dataclasses.FrozenInstanceError):
        seat.score = 4


def test_a_copy_leaves_its_original_as_it_was():
    original = Seat((1, 2), 0)
    assert (replace(original, score=3).score, original.score) == (3, 0)
