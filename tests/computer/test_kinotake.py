from dataclasses import replace
from random import Random

import pytest

from bot.computer import players
from bot.computer.kinotake.candidates import aftermath, candidates
from bot.computer.kinotake.rollout import guess, quick_turn
from bot.computer.levels import Level
from bot.rules.kinotake.actions import Declare
from bot.rules.kinotake.game import KINOTAKE
from bot.rules.kinotake.state import Phase
from tests.rules.kinotake.notation import KINOKO, TAKENOKO, act, cards, play, position
from tests.rules.playing import questions

LONG_HANDS = ("K4 K4 K4 T4 T4 T4 T4 T3 T3", "K5 K5 K5 T5 T5 T5 T5 T6 T6")
EARLY_HANDS = ("K1 K1 K2 K3 K4 K4 K5 T1 T2 T2 T5 T5", "K1 K2 K3 K4 K5 K6 T1 T1 T2 T5 T6 T7")
WITH_THE_12 = "S12 T1 T7 K1 K2 K6 K7 K8"


def move(game, level=Level.NORMAL):
    return players.choose("kinotake", level, KINOTAKE.view(game, game.turn), "seed")


def with_every_other_card_played(hand, others, **fields):
    """Counting the cards then tells exactly what the two opponents hold between them."""
    game = position(hand, pile="K3v K3c", others=others, **fields)
    return replace(game, pile=(game.pile[0], *game.leftovers, game.pile[1]), leftovers=())


def early(hand, **fields):
    """Hands are still long, so a winner would have much to give."""
    return position(f"{hand} K2 K5 K6 K6 K7 K7 K8 K8 T6 T8", others=EARLY_HANDS, **fields)


def test_normal_joins_the_faction_that_its_hand_is_worth_more_to():
    game = position("K1 K2 T8", phase=Phase.FACTIONS, banners=(None,) * 3)
    assert move(game) == Declare(TAKENOKO)


def test_normal_gets_rid_of_the_card_that_costs_it_most():
    assert move(position("K8 T2 T7", pile="K3v", banner=KINOKO)).cards == cards("T7")


def test_normal_stays_under_the_limit_when_it_can():
    assert move(position("K8 T2 T7", count=60)).cards == cards("T2")


def test_normal_pays_for_a_burst_with_the_worst_cards_under_its_new_banner():
    game = play(position("T8 K1 K7 T2 T5", count=58, banner=KINOKO), "T8")
    assert set(move(game).cards) == set(cards("K1 K7"))


def test_normal_keeps_the_suginoko_12_while_every_hand_is_long():
    assert move(position(WITH_THE_12, others=LONG_HANDS)).cards == cards("T7")


@pytest.mark.parametrize(
    "fields", [{"others": (LONG_HANDS[0], "K5 T5")}, {"others": LONG_HANDS, "rules": {"powers": 0}}]
)
def test_normal_lets_the_12_go_once_a_hand_is_short_or_if_it_has_no_power(fields):
    assert move(position(WITH_THE_12, **fields)).cards == cards("S12")


def test_normal_becomes_the_winner_at_64():
    game = position(WITH_THE_12, others=LONG_HANDS, count=64)
    assert act(game, move(game)).phase is Phase.GIFTS


@pytest.mark.parametrize(("count", "played"), [(10, "T7"), (64, "S12")])
def test_rollouts_keep_the_12_for_a_count_of_64_as_normal_does(count, played):
    assert quick_turn(position(WITH_THE_12, others=LONG_HANDS, count=count)).cards == cards(played)


@pytest.mark.parametrize("level", Level)
def test_a_winner_gives_each_card_to_someone_whom_it_costs_though_easy_gives_none(level):
    game = play(position("S12 K1 T2 S9", count=64, others=("K7", "T6")), "S12")
    while not game.ending:
        game = act(game, move(game, level))
    assert game.totals[0] == (-26 if level is Level.EASY else -2)


def test_guesses_give_no_seat_a_side_that_its_discards_showed_it_lacks():
    lacking = ((), (KINOKO,), (TAKENOKO,))
    game = with_every_other_card_played("K1", ("T1 T2 T4", "K2 S0 S9 S11"), lacking=lacking)
    for seed in range(10):
        world = guess(KINOTAKE.view(game, 0), Random(seed))
        assert list(map(set, world.hands)) == list(map(set, game.hands))


def test_hard_keeps_the_suginoko_11_to_escape_a_burst_later():
    game = position("S11 T7 T8 K1 K2 K6 K7 K8", others=LONG_HANDS)
    assert (move(game).cards, move(game, Level.HARD).cards) == (cards("S11"), cards("T8"))


def test_hard_keeps_the_suginoko_12_and_becomes_the_winner_with_it_at_64():
    assert cards("S12") != move(early("S12 T7 T4", count=20), Level.HARD).cards
    assert cards("S12") == move(early("S12 T7 T4", count=64), Level.HARD).cards


@pytest.mark.parametrize(("still_out", "played"), [("S12", "T3"), ("S10", "T5")])
def test_hard_leaves_the_count_at_64_only_once_the_suginoko_12_has_gone(still_out, played):
    others = (
        f"K1 K1 K2 K3 K4 K4 K5 K8 K8 T1 T2 T2 T5 T5 T7 T8 {still_out}",
        "K1 K2 K4 K5 K6 K7 T1 T1 T2 T3 T4 T6 T6 T7 T8 S9",
    )
    game = with_every_other_card_played("T3c T5c K1 K2 K3 K5 K6 K7 T1 T6 T7 T8", others, count=59)
    assert move(game, Level.HARD).cards == cards(played)


def test_hard_counts_the_cards_and_runs_out_on_purpose_when_both_other_hands_are_minus():
    lacking = ((), (KINOKO,), (TAKENOKO,))
    game = with_every_other_card_played("T1 T1", ("T7 T8", "K7 K8"), lacking=lacking)
    assert len(move(game).cards) == 1
    assert act(game, move(game, Level.HARD)).totals == (30, -15, -15)


def test_rollouts_skip_the_rules_checks_only_for_turns_that_would_pass_them():
    turns = [state for state, _ in questions(KINOTAKE, 10) if state.phase is Phase.HOLY_WAR]
    assert all(quick_turn(state) in KINOTAKE.legal(state, state.turn).actions for state in turns)


def test_every_move_that_hard_rates_is_legal_and_leaves_the_position_that_it_expects():
    for state, seat in questions(KINOTAKE, 4):
        view = KINOTAKE.view(state, seat)
        for candidate in candidates(view) if state.phase is not Phase.GIFTS else ():
            real, expected = act(state, candidate), aftermath(view, candidate)
            assert (real.count, real.direction) == (expected.count, expected.direction)
            assert real.banners == expected.banners
            assert len(real.hands[seat]) - real.owed == len(expected.hand)
            assert expected.owed or real.pile_side is expected.pile_side
