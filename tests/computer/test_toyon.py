from dataclasses import replace

import pytest

from bot.computer import players
from bot.computer.levels import Level
from bot.computer.toyon.hard import rated_answers
from bot.rules.toyon.actions import Claim, Draw, Pass, Play
from bot.rules.toyon.cards import Call
from bot.rules.toyon.game import TOYON
from tests.rules.toyon.notation import birthdays, card, claim, draw, play, position


def move(game, level=Level.NORMAL, seed="seed"):
    return players.choose("toyon", level, TOYON.view(game, TOYON.question(game).seat), seed)


def holding(given=0, **fields):
    hands = ("7 7", "11 11", "4 4 6 6", "12 12")
    totals = (0, 0, given, 0)
    return position(*hands, dates={2: "4/6"}, holding=[2], target=5, given=totals, **fields)


def declares(game, level):
    return players.declares_now("toyon", level, TOYON.view(game, 2), "seed")


def test_easy_plays_any_card_that_it_can_and_draws_only_when_it_must():
    game = position("3h 4h 6s", "7")
    moves = {move(game, Level.EASY, str(seed)) for seed in range(20)}
    assert moves == {Play(card("3h")), Play(card("4h"))}
    assert move(position("3s 6s", "7"), Level.EASY) == Draw()


def test_normal_sheds_the_card_that_its_birthday_has_no_use_for():
    assert move(position("3h 4h 6h", "7", dates={0: "3/6"})) == Play(card("4h"))


def test_normal_draws_rather_than_break_up_its_birthday():
    assert move(position("3h 6h 4s", "7", dates={0: "3/6"})) == Draw()


def test_normal_calls_what_it_holds():
    game = position("8h 3c 6s 4s", "7", dates={0: "3/6"})
    assert move(game) == Play(card("8h"), Call.BLACK)


@pytest.mark.parametrize("level", Level)
def test_every_level_takes_a_direct_and_a_kaeshi(level):
    direct = play(position("3h 4 6", "2", "7", dates={0: "4/6", 1: "2/3"}), "3h")
    assert move(direct, level) == move(claim(direct, 1), level) == Claim()


def test_easy_declares_at_once_while_the_others_hold_unless_the_point_wins_the_match():
    assert [declares(holding(), level) for level in Level] == [Claim(), None, None]
    assert [declares(holding(given=4), level) for level in Level] == [Claim()] * 3


@pytest.mark.parametrize("level", Level)
def test_nobody_declares_without_a_complete_hand(level):
    assert declares(position("7", "7", "7"), level) is None


def test_at_a_last_call_suggest_claims_and_hard_holds_a_hand_that_will_stay_complete():
    last_call = draw(holding())
    assert players.suggest("toyon", TOYON.view(last_call, 2), "seed") == Claim()
    assert move(last_call, Level.HARD) == Pass()


@pytest.mark.parametrize("game", [holding(given=4), holding(moves=299)])
def test_hard_declares_when_the_point_wins_the_match_or_the_round_is_out_of_moves(game):
    assert move(draw(game), Level.HARD) == Claim()


@pytest.mark.parametrize(("wanted", "safe"), [("3/6", "4h"), ("4/6", "3h")])
def test_hard_does_not_feed_an_open_hand(wanted, safe):
    game = position("3h 4h 12s 7s", "6s", dates={0: "12/7", 1: wanted}, open_seats=(1,), target=5)
    game = replace(game, match=replace(game.match, revealed=((1, *birthdays(wanted)),)))
    assert move(game, Level.HARD) == Play(card(safe))


@pytest.mark.parametrize(("wanted", "bait"), [("3/6", "3h"), ("4/6", "4h")])
def test_hard_feeds_an_open_hand_on_purpose_when_it_can_return_the_direct(wanted, bait):
    game = position("3h 4h 12s", "6s", dates={0: "12/3 12/4", 1: wanted}, open_seats=(1,), target=5)
    game = replace(game, match=replace(game.match, revealed=((1, *birthdays(wanted)),)))
    assert move(game, Level.HARD) == Play(card(bait))


@pytest.mark.parametrize(("given", "answer"), [(1, Pass()), (3, Claim())])
def test_hard_lets_a_direct_go_for_a_kaeshi_unless_the_direct_wins_the_match(given, answer):
    hands, totals = ("4h 7 9", "11 3", "4 4 6 6 6", "12 10"), (0, 0, given, 0)
    game = play(position(*hands, dates={2: "4/6"}, target=5, given=totals), "4h")
    assert (move(game), move(game, Level.HARD)) == (Claim(), answer)


def test_a_claim_that_reaches_the_target_is_rated_as_a_win():
    (claiming, _), (passing, _) = rated_answers(TOYON.view(draw(holding(given=4)), 2))
    assert passing < claiming == 1
