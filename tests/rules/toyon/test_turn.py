import pytest

from bot.rules.contract import NotInHand, NotYourTurn, WrongQuestion
from bot.rules.toyon import refusals
from bot.rules.toyon.actions import Draw, Play
from bot.rules.toyon.cards import Call
from bot.rules.toyon.game import TOYON
from bot.rules.toyon.legal import playable
from tests.rules.toyon.notation import card, cards, decline, draw, play, position

TEN_CARDS = "3c 3d 3s 4c 4d 4s 6c 6d 6s"


def options(game):
    return set(playable(game.hands[game.turn], game))


@pytest.mark.parametrize("name", ["7h", "5s"])
def test_a_card_matches_the_top_cards_suit_or_rank(name):
    after = play(position("7h 5s", "4", pile="5h"), name)
    assert (after.top, after.turn, len(after.hands[0])) == (card(name), 1, 1)


def test_any_other_card_is_refused():
    with pytest.raises(refusals.DoesNotMatch):
        play(position("7s 5s", "4", pile="5h"), "7s")


def test_only_a_card_in_hand_is_played():
    with pytest.raises(NotInHand):
        TOYON.apply(position("7s 5s", "4"), 0, Play(card("7h")))


def test_nobody_moves_out_of_turn():
    with pytest.raises(NotYourTurn):
        TOYON.apply(position("7 7", "4"), 1, Draw())


def test_a_turn_cannot_be_passed():
    with pytest.raises(WrongQuestion):
        decline(position("7 7", "4"), 0)


def test_drawing_one_card_ends_the_turn_and_is_allowed_even_with_a_card_to_play():
    after = draw(position("7h 9s", "4", stock="6h 3"))
    assert (after.hands[0], after.turn) == (cards("6h 7h 9s"), 1)


def test_with_10_cards_a_player_who_can_play_must():
    assert len(draw(position("7h 3 3 3 4 4 4 6 6", "11")).hands[0]) == 10
    with pytest.raises(refusals.MustPlay):
        draw(position(f"7h {TEN_CARDS}", "11"))


def test_with_10_cards_and_none_to_play_a_player_still_draws():
    assert len(draw(position(f"7s {TEN_CARDS}", "11")).hands[0]) == 11


def test_with_10_cards_a_player_facing_a_2_may_still_draw():
    assert len(draw(position(f"2s {TEN_CARDS}", "11", pile="2h", penalty=2)).hands[0]) == 12


@pytest.mark.parametrize(("name", "penalty"), [("7h", 0), ("Jk", 0), ("2s", 2)])
def test_the_last_card_can_never_be_played(name, penalty):
    with pytest.raises(refusals.LastCard):
        play(position(name, "4", pile="2h", penalty=penalty), name)


def test_a_1_skips_the_next_player():
    assert play(position("1h 7", "4", "4"), "1h").turn == 2


def test_a_card_has_its_effect_once():
    assert draw(play(position("1h 7", "4", "4"), "1h")).turn == 0


def test_after_a_2_the_next_player_draws_two_and_their_turn_ends():
    after = draw(play(position("2h 7", "4", "4"), "2h"))
    assert (len(after.hands[1]), after.turn, after.penalty) == (3, 2, 0)


def test_another_2_passes_on_the_total():
    after = draw(play(play(position("2h 7", "2s 4", "4"), "2h"), "2s"))
    assert [len(hand) for hand in after.hands] == [1, 1, 5]


@pytest.mark.parametrize(("name", "call"), [("7h", None), ("Jk", None), ("8s", Call.RED)])
def test_nothing_else_answers_a_2(name, call):
    with pytest.raises(refusals.MustAnswerTwo):
        play(play(position("2h 7", "7h Jk 8s"), "2h"), name, call)


@pytest.mark.parametrize(
    ("call", "fitting"),
    [
        (Call.SPADES, "3s"),
        (Call.HEARTS, "3h"),
        (Call.DIAMONDS, "3d"),
        (Call.CLUBS, "3c"),
        (Call.BLACK, "3s 3c"),
        (Call.RED, "3h 3d"),
    ],
)
def test_an_8_goes_on_any_card_and_the_next_must_fit_its_call_or_be_an_8_or_a_joker(call, fitting):
    after = play(position("8s 7", "3 3 3 3 8d Jk", pile="5h"), "8s", call)
    assert options(after) == set(cards(f"{fitting} 8d Jk"))


def test_a_call_stands_until_the_next_card_is_played():
    waiting = draw(play(position("8s 7", "4", "3h 3s"), "8s", Call.RED))
    assert options(waiting) == set(cards("3h"))
    assert play(waiting, "3h").call is None


@pytest.mark.parametrize(("name", "call"), [("8s", None), ("7h", Call.RED)])
def test_an_8_needs_a_call_and_no_other_card_takes_one(name, call):
    with pytest.raises(refusals.WrongCall):
        play(position("8s 7h", "4"), name, call)


def test_a_9_reverses_the_direction():
    after = play(position("9h 7", "4", "4", "4"), "9h")
    assert (after.turn, draw(after).turn) == (3, 2)


def test_with_two_players_a_9_skips():
    assert play(position("9h 7", "4"), "9h").turn == 0


def test_a_13_opens_the_next_hand_to_everyone_and_its_owner_moves_as_usual():
    after = play(position("13h 7", "4s 6s", "3"), "13h")
    assert after.turn == 1
    assert TOYON.view(after, None).open_hands == (None, cards("4s 6s"), None)


def test_a_hand_stays_open_for_the_rest_of_the_round():
    later = draw(draw(play(position("13h 7", "4s", "3", stock="6s 11"), "13h")))
    assert TOYON.view(later, 0).open_hands[1] == cards("4s 6s")


def test_a_joker_goes_on_any_card_and_any_card_may_follow_it():
    after = play(position("Jk 7", "3 3 3 3", pile="5c"), "Jk")
    assert options(after) == set(cards("3 3 3 3"))


def test_an_empty_draw_pile_is_made_anew_from_the_cards_under_the_top_one():
    after = draw(position("7", "4", pile="3c 6c 11c 5h", stock=""))
    assert (after.pile, len(after.hands[0]), len(after.stock)) == (cards("5h"), 2, 2)


def test_a_penalty_takes_the_last_of_the_old_draw_pile_first():
    after = draw(position("7s", "4", pile="3c 2h", stock="12d", penalty=2))
    assert after.hands[0] == cards("3c 7s 12d")


@pytest.mark.parametrize(("pile", "held"), [("3c 2h", 2), ("2h", 1)])
def test_with_too_little_left_a_player_draws_what_there_is_even_nothing(pile, held):
    after = draw(position("7", "4", pile=pile, stock="", penalty=4))
    assert (len(after.hands[0]), after.turn, after.penalty) == (held, 1, 0)
