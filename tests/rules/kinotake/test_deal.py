from collections import Counter

import pytest

from bot.rules.contract import NotYourTurn, Setup, WrongQuestion
from bot.rules.kinotake import deal as dealing
from bot.rules.kinotake.actions import Declare
from bot.rules.kinotake.cards import DECK
from bot.rules.kinotake.game import KINOTAKE
from bot.rules.kinotake.state import Phase
from tests.rules.kinotake.notation import KINOKO, TAKENOKO, act, card, cards, play, position


def start(seed="seed", **options):
    return KINOTAKE.start(Setup(3, seed, KINOTAKE.defaults | options)).state


def stack_the_deck(monkeypatch, *leftovers):
    """Make each shuffle in turn end with these cards."""
    decks = iter(
        (*(card for card in DECK if card not in last), *last) for last in map(cards, leftovers)
    )
    monkeypatch.setattr(dealing, "shuffled", lambda *_: next(decks))


def test_each_side_has_four_flavours_numbered_1_to_8_and_there_are_five_suginoko():
    assert len(set(DECK)) == len(DECK) == 69
    assert Counter((card.side, card.number) for card in DECK if card.side) == {
        (side, number): 4 for side in (KINOKO, TAKENOKO) for number in range(1, 9)
    }
    assert [(card.number, card.flavour) for card in DECK if not card.side] == [
        (number, None) for number in (0, 9, 10, 11, 12)
    ]


@pytest.mark.parametrize(("options", "size"), [({}, 22), ({"deal": 17}, 17)])
def test_everyone_gets_22_cards_or_17_for_a_quick_game(options, size):
    game = start(**options)
    assert [len(hand) for hand in game.hands] == [size] * 3
    assert len(game.leftovers) == 69 - 3 * size - 1


def test_the_bonus_card_passes_over_suginoko_and_starts_the_pile_and_the_count(monkeypatch):
    stack_the_deck(monkeypatch, "S9 T6m K2")
    game = start()
    assert (game.bonus, game.pile, game.count) == (card("T6m"), cards("T6m"), 6)


def test_a_deal_that_leaves_only_suginoko_is_done_again(monkeypatch):
    stack_the_deck(monkeypatch, "S0 S9 S10", "K4v S0 S9")
    assert start().bonus == card("K4v")


def test_factions_are_declared_openly_in_turn_order_and_may_all_be_the_same():
    game = start()
    starter = game.turn
    for step in range(3):
        seat = (starter + step) % 3
        assert (game.phase, KINOTAKE.question(game).seat) == (Phase.FACTIONS, seat)
        game = act(game, Declare(TAKENOKO))
        assert KINOTAKE.view(game, None).banners[seat] is TAKENOKO
    assert (game.phase, game.turn) == (Phase.HOLY_WAR, starter)


def test_nobody_declares_out_of_turn():
    game = start()
    with pytest.raises(NotYourTurn):
        KINOTAKE.apply(game, game.next_seat, Declare(KINOKO))


def test_a_banner_cannot_be_changed_at_will():
    with pytest.raises(WrongQuestion):
        act(position(), Declare(TAKENOKO))


def test_the_first_starter_is_random():
    assert {start(str(seed)).turn for seed in range(20)} == {0, 1, 2}


def test_the_starter_rotates_and_each_round_starts_clockwise_with_no_banners():
    first = start("test").turn
    second = KINOTAKE.deal(play(position("S0"), "S0")).state
    assert (second.round, second.turn, second.direction) == (2, (first + 1) % 3, 1)
    assert second.banners == (None, None, None)


@pytest.mark.parametrize(
    "setup",
    [
        Setup(2, "", KINOTAKE.defaults),
        Setup(4, "", KINOTAKE.defaults),
        Setup(3, "", {"rounds": 0, "deal": 22}),
        Setup(3, "", {"rounds": 11, "deal": 22}),
        Setup(3, "", {"rounds": 3, "deal": 20}),
    ],
)
def test_a_match_is_for_exactly_three_players_and_1_to_10_rounds(setup):
    with pytest.raises(ValueError, match=r"not for|must be"):
        KINOTAKE.start(setup)


def test_a_match_is_three_rounds_unless_chosen_otherwise():
    assert start().options.rounds == 3
