import pytest

from bot.rules.kinotake import refusals
from bot.rules.kinotake.actions import Discard, PlaySuginoko
from bot.rules.kinotake.cards import Side
from bot.rules.kinotake.game import KINOTAKE
from tests.rules.kinotake.notation import discard, held, play, position

NO_PILE, FREE_DISCARDS, NO_POWERS = {"bonus_on_pile": 0}, {"discard_counts": 0}, {"powers": 0}


@pytest.mark.parametrize(("first", "side"), [("K5", Side.KINOKO), ("T5", Side.TAKENOKO)])
def test_with_the_bonus_card_off_the_pile_any_set_goes_first(first, side):
    after = play(position("K5 T5 K1", pile="K3", count=3, rules=NO_PILE), first)
    assert (after.count, after.pile_side) == (8, side)


@pytest.mark.parametrize("pile", ["K3", "K3 S0"])
def test_nobody_discards_until_a_kinoko_or_takenoko_is_down(pile):
    game = position("K5 K1", pile=pile, rules=NO_PILE)
    assert not any(isinstance(one, Discard) for one in KINOTAKE.legal(game, 0).actions)
    with pytest.raises(refusals.NothingToAnswer):
        discard(game, "K5")


def test_once_a_side_is_down_it_must_be_answered():
    with pytest.raises(refusals.NeedsOppositeSide):
        play(position("K5 T5", pile="T3 K2", rules=NO_PILE), "K5")


def test_a_free_discard_adds_nothing_and_cannot_burst():
    after = discard(position("K8 K1", pile="K3", count=64, rules=FREE_DISCARDS), "K8")
    assert (after.count, after.bursts, after.pile_side, after.turn) == (
        64,
        (0, 0, 0),
        Side.KINOKO,
        1,
    )


@pytest.mark.parametrize("number", [0, 9, 10, 11, 12])
def test_a_suginoko_with_no_power_goes_down_alone_and_adds_its_number(number):
    game = position(f"S{number} K1 K2", count=20, rules=NO_POWERS)
    listed = [one for one in KINOTAKE.legal(game, 0).actions if isinstance(one, PlaySuginoko)]
    after = play(game, f"S{number}")
    assert listed == [PlaySuginoko(*held(game, f"S{number}"))]
    assert (after.count, after.direction, after.banners) == (20 + number, 1, game.banners)


def test_with_no_powers_the_12_bursts_at_64():
    assert play(position("S12 K1", count=64, rules=NO_POWERS), "S12").ending == "burst"


@pytest.mark.parametrize(("cards", "target"), [("S10 K1 K2", None), ("S9", 1)])
def test_trying_to_use_a_power_names_the_house_rule(cards, target):
    with pytest.raises(refusals.NoPowers):
        play(position("S10 S9 K1 K2", rules=NO_POWERS), cards, target=target)
