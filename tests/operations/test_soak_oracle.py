"""The soak tells a fair time-out from an unfair one."""

from collections import Counter

import pytest

from benchmarks.soak import oracle
from benchmarks.soak.screens import Kind, Write
from benchmarks.soak.tally import MUST_OCCUR, passes

AOI, REN = 1, 2
TIME_OUT = oracle.TimeOut(at=130, clock=30, user_id=AOI, question_id=7, earliest=90)


def hand(at, question_id=7):
    return Write(at, 1, Kind.HAND, AOI, question_id)


def board(at, asks=AOI):
    return Write(at, 2, Kind.BOARD, asks)


def verdict(*history, live=True, down=(), time_out=TIME_OUT):
    tokens = oracle.Tokens()
    tokens.gained(AOI, 50)
    if not live:
        tokens.all_lost(60)
    return oracle.verdict(time_out, history, tokens, down)


def test_a_hand_that_asks_for_the_whole_clock_is_fair():
    assert verdict(hand(100.4)) == oracle.FAIR


@pytest.mark.parametrize(
    "history",
    [
        [],
        [hand(110)],
        [hand(80, question_id=6)],
        [hand(100), hand(110, question_id=6)],
        [hand(100), Write(110, 1, Kind.OTHER)],
        [board(100)],
    ],
    ids=["never", "late", "stale", "overwritten", "deleted", "only on the table"],
)
def test_a_live_hand_must_show_the_question(history):
    assert verdict(*history) == oracle.UNSEEN


def test_without_a_token_the_table_will_do_if_it_names_the_player_for_this_turn():
    assert verdict(board(100), live=False) == oracle.FAIR
    assert verdict(board(100, asks=REN), live=False) == oracle.UNSEEN
    assert verdict(board(80), live=False) == oracle.UNSEEN


def test_an_outage_matters_only_at_the_end_of_the_clock():
    assert verdict(hand(100), down=[(105, 115)]) == oracle.FAIR
    assert verdict(hand(100), down=[(105, 125)]) == oracle.WHILE_DOWN


def test_an_unseen_claim_is_excused_only_without_a_token():
    claim = TIME_OUT._replace(clock=15, is_secret=True)
    assert verdict(time_out=claim) == oracle.UNSEEN
    assert verdict(time_out=claim, live=False) == oracle.UNREACHABLE_CLAIM


def test_a_run_passes_only_with_a_fair_time_out_and_no_unfair_one():
    clean = Counter(MUST_OCCUR)
    assert passes(clean)
    assert not passes(clean - Counter([oracle.FAIR]))
    assert not passes(clean + Counter([oracle.UNSEEN]))
