import pytest

from bot.rules.contract import WrongQuestion
from bot.rules.toyon import refusals
from bot.rules.toyon.actions import Claim, Draw, Keep
from bot.rules.toyon.game import TOYON
from tests.rules.playing import setup_for
from tests.rules.toyon.notation import asked, card, claim, draw, keep, play, position

PLAY_DRAWN = {"play_drawn": 1}
HANDS = ("3h 4c 7s", "4h 6c 7d", "6h 3c 7c")


@pytest.mark.parametrize("size", [4, 6, 7])
def test_hands_are_dealt_at_the_chosen_size(size):
    game, _ = TOYON.start(setup_for(TOYON, 6, "seed", {"hand": size}))
    assert [*map(len, game.hands)] == [size] * 6


def test_a_deck_with_no_jokers_has_52_cards():
    game, _ = TOYON.start(setup_for(TOYON, 2, "seed", {"jokers": 0}))
    ranks = [one.rank for cards in (*game.hands, game.stock, game.pile) for one in cards]
    assert sorted(ranks) == sorted([*range(1, 14)] * 4)


def test_with_no_stacking_a_2_cannot_be_answered():
    game = play(position("2h 4c", "2c 6c", rules={"stack_twos": 0}), "2h")
    assert TOYON.legal(game, 1).actions == [Draw()]
    assert len(draw(game).hands[1]) == 4
    with pytest.raises(refusals.CannotAnswerTwo):
        play(game, "2c")


def test_a_drawn_card_that_fits_may_be_played_and_has_its_effect():
    game = draw(position(*HANDS, stock="1h", rules=PLAY_DRAWN))
    assert asked(game) == (0, "turn")
    assert asked(play(game, "1h")) == (2, "turn")


def test_a_drawn_card_may_be_kept_which_ends_the_turn():
    game = keep(draw(position(*HANDS, stock="1h", rules=PLAY_DRAWN)))
    assert (asked(game), card("1h") in game.hands[0], game.moves) == ((1, "turn"), True, 1)


@pytest.mark.parametrize("act", [draw, lambda game: play(game, "3h")])
def test_after_drawing_there_is_no_other_card_and_no_second_draw(act):
    with pytest.raises(refusals.HasDrawn):
        act(draw(position(*HANDS, stock="1h", rules=PLAY_DRAWN)))


def test_nobody_else_can_tell_whether_the_drawn_card_fits():
    fits, does_not = (draw(position(*HANDS, stock=top, rules=PLAY_DRAWN)) for top in ("1h", "1s"))
    assert TOYON.legal(does_not, 0).actions == [Keep()]
    assert [TOYON.view(fits, n) for n in (None, 1)] == [TOYON.view(does_not, n) for n in (None, 1)]


@pytest.mark.parametrize("fields", [{"pile": "2h", "penalty": 2, "stock": "2c 2d"}, {"stock": ""}])
def test_a_penalty_or_an_empty_draw_ends_the_turn(fields):
    assert asked(draw(position(*HANDS, rules=PLAY_DRAWN, **fields))) == (1, "turn")


def test_there_is_nothing_to_keep_before_drawing():
    with pytest.raises(WrongQuestion):
        keep(position(*HANDS, rules=PLAY_DRAWN))


def test_a_draw_that_completes_the_hand_may_be_declared_before_answering():
    game = draw(position("12c", *HANDS[1:], stock="3d", dates={0: "12/3"}, rules=PLAY_DRAWN))
    assert TOYON.legal(game, 0).actions == [Keep(), Claim()]
    assert claim(game, 0).match.given == (1, 0, 0)


def test_a_drawn_card_that_is_played_can_feed_a_direct():
    game = draw(position("4c 7s", "12c", stock="3h", dates={1: "12/3"}, rules=PLAY_DRAWN))
    assert asked(play(game, "3h")) == (1, "direct")


def test_a_13_can_open_every_opponents_hand_but_not_ones_own():
    game = position("13h 4c", *HANDS[1:], "10c 11c", open_seats=(2,), rules={"open_all": 1})
    assert sorted(play(game, "13h").open_seats) == [1, 2, 3]


def test_an_agari_can_count_once_for_each_opponent_and_its_kaeshi_is_still_4():
    hands, rules = ("4c 7s", "6c 7d", "10c 11c", "12c 3c"), {"agari_each": 1}
    alone = claim(position(*hands, dates={3: "12/3"}, holding=[3], rules=rules), 3)
    assert (alone.match.given, alone.match.taken) == ((0, 0, 0, 3), (1, 1, 1, 0))
    returned = position(*hands, dates={3: "12/3", 1: "6/7"}, holding=[3], rules=rules)
    assert claim(claim(returned, 3), 1).match.given == (0, 4, 0, 0)


def test_the_300th_move_is_the_last_even_if_it_draws_a_card_that_fits():
    assert draw(position(*HANDS, stock="1h", moves=299, rules=PLAY_DRAWN)).phase == "scored"
