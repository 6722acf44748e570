import re

import pytest

from bot.discord_ui.games.kinotake import moves
from bot.rules.kinotake.actions import Discard
from bot.rules.kinotake.cards import Card, Flavour, Side
from bot.rules.kinotake.events import BannerFlipped, PlayedSet, PlayedSuginoko
from bot.rules.kinotake.game import KINOTAKE
from bot.rules.kinotake.state import Phase
from tests.discord_ui.table.screens.scenes import (
    NamedArt,
    after,
    buttons,
    enabled,
    hand_screen,
    table_at,
    words,
)
from tests.rules.kinotake.notation import held, position
from tests.support.solo import InDm


def hand(state, picked="", **look):
    return hand_screen(table_at(state), *held(state, picked), **look)


def offers(state, picked=""):
    return enabled(hand(state, picked), "hand.move")


def test_only_cards_that_can_be_part_of_a_play_are_enabled():
    state = position("K2 K5 T5 T7v S0", pile="K3v")
    assert enabled(hand(state), "hand.card") == ["🍄5", "🎍5", "🎍7★", "🌲0"]


def test_once_the_art_is_uploaded_it_stands_alone_on_the_buttons_and_names_cards_in_the_text():
    state = position("K1m T8v S10", pile="K3v")
    shown = hand(state, "S10", emojis=NamedArt())
    assert [(button.label, button.art) for button in buttons(shown, "hand.card")] == [
        ("🍄1", "<kinoko1_matcha>"),
        ("🎍8★", "<takenoko8_gold>"),
        ("🌲10", "<suginoko10>"),
    ]
    assert re.findall(r"<\w+>", words(shown)) == ["<kinoko3_gold>", "<suginoko10>"]


@pytest.mark.parametrize("turn", [0, 1])
def test_no_card_is_dimmed_while_factions_are_chosen(turn):
    state = position("K2 T5", phase=Phase.FACTIONS, banners=(None,) * 3, turn=turn)
    assert enabled(hand(state), "hand.card") == ["🍄2", "🎍5"]


async def test_a_card_tapped_before_choosing_a_faction_says_what_to_press(server):
    aoi = InDm(server, "Aoi")
    await aoi.sit(position(phase=Phase.FACTIONS, banners=(None,) * 3))
    await aoi.tap(0)
    assert ("First press Kinoko or Takenoko" in aoi.sees, aoi.picked) == (True, [])


@pytest.mark.parametrize(
    ("pile", "lead"),
    [("K3v T2m", "Top card 🎍2"), ("K3v S9", "🌲9 · Next 🎍"), ("K3v T2m S9 S0", "🌲0 · Next 🍄")],
)
def test_a_suginoko_on_top_is_shown_with_the_side_that_comes_next(pile, lead):
    assert f"## {lead} · Count **10**/64" in words(hand(position(pile=pile, turn=1)))


def test_nothing_is_enabled_out_of_turn_but_refresh_and_more():
    assert enabled(hand_screen(table_at(position("K1 T1", turn=1)))) == ["Refresh", "More"]


@pytest.mark.parametrize(
    ("count", "picked", "label"),
    [
        (49, "T8", "Play → 57"),
        (56, "T8", "Play → 64"),
        (62, "T8", "Play → 70, burst 6"),
        (64, "T8", "Play → 72, burst 8, ceasefire"),
        (5, "S11", "Play → 0"),
        (64, "S12", "Play → ceasefire, −2 × the others"),
        (50, "S12", "Play → 62"),
    ],
)
def test_the_commit_button_says_what_will_happen(count, picked, label):
    assert offers(position("T8 K1 K2 K4 K5 K6 S11 S12", count=count), picked) == [label]


def test_a_mixed_set_offers_either_side_on_top():
    assert offers(position("K5 T5 T1"), "K5 T5") == ["Kinoko on top → 20", "Takenoko on top → 20"]


def test_the_suginoko_9_offers_each_opponent():
    assert offers(position("S9 T1"), "S9") == ["Flip Ben → 19", "Flip Chika → 19"]


def test_the_suginoko_10_waits_for_two_companions():
    state = position("S10 K1 K2 T4")
    assert offers(state, "S10 K1") == []
    assert "with any two other cards" in words(hand(state, "S10 K1"))
    assert offers(state, "S10 K1 K2") == ["Play → 23"]
    assert enabled(hand(state, "S10 K1 K2"), "hand.card") == ["🍄1", "🍄2", "🌲10"]


def test_a_hand_with_no_opposite_side_may_discard_a_suginoko_or_use_it():
    assert offers(position("K1 S11", count=20), "S11") == ["Play → 9", "Discard → 31"]


def test_an_illegal_set_cannot_be_committed_and_teaches_the_rule():
    state = position("K5 T5")
    assert offers(state, "K5") == []
    assert "The pile is 🍄Kinoko, so your set needs a 🎍Takenoko." in words(hand(state, "K5"))


def test_a_burst_commits_only_with_exactly_what_is_owed():
    state = position("K1 K2 T1 T2", phase=Phase.BURST, owed=2)
    assert offers(state, "K1") == []
    assert offers(state, "K1 K2") == ["Throw away 2/2"]
    assert offers(state, "K1 T1") == ["Throw, Kinoko on top", "Throw, Takenoko on top"]


def test_a_winner_picks_cards_then_a_player_and_may_be_done_at_once():
    state = position("K1 T1", phase=Phase.GIFTS)
    assert offers(state) == ["Done"]
    assert offers(state, "K1") == ["Give to Ben", "Give to Chika"]
    assert " as 🍄" not in words(hand(state))


def test_the_hand_shows_its_worth_under_each_banner():
    state = position("K8m K3v T2m S9", pile="K1m")
    assert "Your hand scores **+6 as 🍄** (−24 as 🎍)" in words(hand(state))
    assert "The rest score **+10 as 🍄** (−28 as 🎍)" in words(hand(state, "T2m"))


def test_a_suginoko_on_top_names_the_card_that_still_decides_the_side():
    assert "play against the 🎍5 under it" in words(hand(position(pile="K1m T5v S9")))
    assert "under it" not in words(hand(position(pile="K1m S9 T5v")))


def test_a_play_that_bursts_is_previewed_under_the_flipped_faction():
    shown = words(hand(position("T8 K2v K3v T1v", pile="K1m", count=58), "T8"))
    assert "the rest would score **−4 as 🎍** before you throw any away" in shown


def test_a_card_of_another_number_replaces_the_selection():
    view = KINOTAKE.view(position("K5 T5 T7"), 0)
    assert moves.pick(view, frozenset({0}), 1) == {0, 1}
    assert moves.pick(view, frozenset({0, 1}), 2) == {2}


def test_the_suginoko_10_takes_along_the_cards_that_were_tapped_before_it():
    view = KINOTAKE.view(position("K5 T5 T5 S10"), 0)
    assert moves.pick(view, frozenset({1}), 3) == {1, 3}
    assert moves.pick(view, frozenset({0, 1, 2}), 3) == {0, 1, 2, 3}


def test_a_free_discard_says_that_it_adds_nothing():
    state = position("K5 K1", count=20, rules={"discard_counts": 0})
    assert offers(state, "K5") == ["Discard → still 20"]
    assert "By a house rule, it adds nothing to the count." in words(hand(state))
    table = after(table_at(state), Discard(*held(state, "K5")))
    assert "which adds nothing here → 20" in words(hand_screen(table, user=2))


@pytest.mark.parametrize("text", ["K1 K5 T5 T5 S0 S9 S10 S11 S12", "K1 K2 S9 S10"])
def test_every_legal_turn_can_be_made_by_taps_and_an_offered_button(text):
    state = position(text)
    view, table = KINOTAKE.view(state, 0), table_at(state)
    for action in KINOTAKE.legal(state, 0).actions:
        picks = frozenset()
        for card in action.cards:
            screen = hand_screen(table, *moves.picked(view, picks))
            usable = [b.custom_id for b in buttons(screen, "hand.card") if not b.disabled]
            index = view.hand.index(card)
            assert any(custom_id.endswith(f":{index}") for custom_id in usable)
            picks = moves.pick(view, picks, index)
        wanted, code = moves.steps(view, action)
        assert (picks, moves.action(view, picks, code)) == (wanted, action)
        last_row = hand_screen(table, *action.cards).blocks[-2]
        assert any(b.custom_id.endswith(f":{code}") and not b.disabled for b in last_row.buttons)


@pytest.mark.parametrize(
    ("held", "count", "runs_out"), [("T5", 10, True), ("T5 K1", 60, True), ("T5 K1", 59, False)]
)
def test_a_move_that_would_empty_the_hand_shows_how_that_is_scored(held, count, runs_out):
    shown = words(hand(position(held, pile="K3v", count=count), "T5"))
    assert ("−1 × the other two" in shown) is runs_out


def test_the_moves_never_begin_with_an_effect_whose_cause_is_left_out():
    nine = PlayedSuginoko(1, Card(9), (), 20)
    plays = [PlayedSet(seat, (Card(1, Side.KINOKO, Flavour.MATCHA),), 21) for seat in (2, 0)]
    table = table_at(position("T5"), recent=(plays[1], nine, BannerFlipped(2, Side.KINOKO), *plays))
    listed = [line for line in words(hand_screen(table)).splitlines() if line.startswith(">")]
    assert (len(listed), "it flips an opponent" in listed[0]) == (4, True)


@pytest.mark.parametrize(("count", "is_told"), [(30, True), (64, False)])
def test_a_12_is_said_to_just_add_only_when_it_cannot_have_won(count, is_told):
    table = table_at(position("T5"), recent=(PlayedSuginoko(1, Card(12), (), count),))
    assert ("just adds 12" in words(hand_screen(table))) == is_told


def test_a_mixed_set_says_why_the_side_on_top_matters():
    assert "must play the other side" in words(hand(position("K5 T5 T1"), "K5 T5"))
    assert "next player" not in words(hand(position("K5 T5 T1 T2 T3 T4", count=56), "K5 T5"))
