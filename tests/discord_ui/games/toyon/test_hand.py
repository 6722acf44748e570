import pytest

from bot.discord_ui.games.toyon import moves
from bot.discord_ui.games.toyon.hand import tips
from bot.discord_ui.kit.screen import GREEN
from bot.locales import language
from bot.rules.toyon.actions import Play
from bot.rules.toyon.game import TOYON
from bot.rules.toyon.state import Phase
from tests.discord_ui.table.screens.scenes import (
    after,
    buttons,
    enabled,
    hand_screen,
    table_at,
    words,
)
from tests.rules.toyon.notation import card, position


def test_one_tap_plays_a_card_that_fits_and_an_8_takes_two():
    table = table_at(position("3h 5c 7d 8s Jk", "4 6", pile="5h"))
    assert enabled(hand_screen(table), "hand.move") == ["🃏", "♥3", "♧5", "Draw"]
    assert enabled(hand_screen(table), "hand.card") == ["♤8"]
    calls = enabled(hand_screen(table, card("8s")), "hand.move")[3:]
    assert calls == ["♤ Spades", "♥ Hearts", "♦ Diamonds", "♧ Clubs", "♤♧ Black", "♥♦ Red"]


def test_facing_a_2_only_a_2_or_the_penalty_will_do():
    table = table_at(position("2c 3h 8s", "4 6", pile="2h", penalty=4))
    assert enabled(hand_screen(table), "hand.") == ["♧2", "Draw 4", "Suggest", "Refresh"]


def test_a_hoarder_who_can_play_cannot_draw_and_is_told_why():
    screen = hand_screen(table_at(position("3h 4c 4d 4s 6c 6d 6s 7c 7d 7s", "9 9", pile="5h")))
    assert enabled(screen, "hand.move") == ["♥3"]
    assert "With 10 or more cards" in words(screen)


def test_the_hand_shows_the_nearest_birthdays_and_what_each_lacks():
    state = position("12 2 7", "4 6", dates={0: "1/1 12/28 2/7 9/30 5/5"})
    near = [line for line in words(hand_screen(table_at(state))).splitlines() if "🎂 **" in line]
    assert near == ["🎂 **2/7** shed `12` · 2/7", "-# 🎂 **12/28** get `8`, shed `7` · 12/28"]


@pytest.mark.parametrize(("hand", "is_told"), [("8s 4c", True), ("3h 4c", False)])
def test_an_8_that_matches_nothing_is_explained_when_it_lights_up(hand, is_told):
    shown = tips(TOYON.view(position(hand, "6c 7d", pile="5h"), 0), language("en"))
    assert ("wild" in dict(shown)) == is_told


def test_a_holder_can_declare_out_of_turn_and_has_no_pass():
    state = position("2 3", "4 6", "7 9", "1 1", dates={0: "2/3"}, holding=[0], turn=1)
    assert enabled(hand_screen(table_at(state)), "hand.move") == ["Agari: 2/3"]


def test_a_direct_is_a_question_with_a_pass():
    state = position("12 2", "8h 6", "7 9", dates={0: "12/28"}, turn=1)
    table = after(table_at(state), moves.action(TOYON.view(state, 1), {1}, "call.red"))
    assert enabled(hand_screen(table), "hand.move") == ["Direct: 12/28", "Pass"]
    assert enabled(hand_screen(table, user=3), "hand.move") == []


def test_every_legal_turn_has_taps_that_make_it():
    state = position("3h 5c 8s 8d Jk", "4 6", pile="5h")
    view, legal = TOYON.view(state, 0), TOYON.legal(state, 0).actions
    assert Play(card("3h")) in legal
    assert [moves.action(view, *moves.steps(view, action)) for action in legal] == legal


def test_only_a_claim_is_green():
    on_turn = table_at(position("8h 3h 4c", "6c 7d", dates={0: "9/13"}))
    holding = table_at(position("6c 7d", "12c 3c", dates={1: "12/3"}, holding=[1]))
    eight = on_turn.state.hands[0][-1]
    screens = hand_screen(on_turn), hand_screen(on_turn, eight), hand_screen(holding, user=2)
    green = [[b.label for b in buttons(shown) if b.style is GREEN] for shown in screens]
    assert green == [[], [], ["Agari: 12/3"]]


@pytest.mark.parametrize(
    ("hand", "fields", "told"),
    [
        ("3h", {}, "Your last card can never be played"),
        ("8h Jk", {"pile": "2h", "penalty": 2}, "not even an 8 or a joker"),
    ],
)
def test_a_rule_is_said_at_the_moment_that_it_bites(hand, fields, told):
    assert told in words(
        hand_screen(table_at(position(hand, "6c 7d", dates={0: "9/13"}, **fields)))
    )


def test_a_hand_that_was_dealt_complete_is_told_so():
    state = position("6c 7d", "12c 12d 3c 3d 3s", dates={1: "12/3"}, holding=[1])
    assert "dealt a complete hand" in words(hand_screen(table_at(state), user=2))


def test_a_rank_that_is_needed_twice_is_asked_for_as_another():
    state = position("2 7", "4 6", dates={0: "2/2"})
    assert "**2/2** get another `2`, shed `7`" in words(hand_screen(table_at(state)))


def test_a_date_that_is_nearest_by_an_unusual_spelling_shows_that_spelling():
    state = position("1 2 8 12 13", "4 6", dates={0: "8/12"})
    assert "**8/12** = `8 1 2` · shed `12 13`" in words(hand_screen(table_at(state)))


def test_a_holder_is_told_which_cards_would_make_a_direct():
    state = position("9 2 Jk", "4 6", "7 9", "1 1", dates={0: "9/20"}, holding=[0], turn=1)
    assert "an opponent's `2`, `9`, `10`, or `🃏` would be a Direct" in words(
        hand_screen(table_at(state))
    )


def test_the_first_tip_to_someone_who_holds_a_joker_is_about_the_joker():
    assert tips(TOYON.view(position("Jk 4c", "6c 7d"), 0), language("en"))[0].name == "joker"


@pytest.mark.parametrize(
    ("hand", "date", "is_told"),
    [("1 10 11", "10/7", True), ("10 11", "10/7", False), ("11 3", "11/30", True)],
)
def test_a_spelling_with_a_zero_says_which_cards_stand_for_it(hand, date, is_told):
    shown = words(hand_screen(table_at(position(hand, "4 6", dates={0: date}))))
    assert ("can be the digit 0" in shown) == is_told


def test_a_last_call_says_why_it_comes_and_does_not_look_like_the_players_turn():
    state = position("2 3", "4h 6", "7 9", dates={0: "2/3"}, holding=[0], turn=1, pile="5h")
    shown = words(hand_screen(after(table_at(state), Play(card("4h")))))
    assert "expires at the turn before yours" in shown
    assert "▶️" not in shown


def test_no_tip_promises_another_chance_at_a_last_call():
    state = position("12c 3d 5h", "4 6", dates={0: "12/3"}, pile="5c")
    view = TOYON.view(TOYON.apply(state, 0, Play(card("5h"))).state, 0)
    assert (view.asked, tips(view, language("en"))) == (Phase.LAST_CALL, [])


def test_no_tip_says_that_a_joker_can_be_played_when_it_cannot():
    view = TOYON.view(position("Jk 4c", "6c 7d", pile="2h", penalty=2), 0)
    assert "joker" not in dict(tips(view, language("en")))
