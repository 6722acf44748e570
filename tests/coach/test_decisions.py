from functools import reduce
from random import Random

import pytest

from bot.coach.decisions import decisions
from bot.coach.game_coach import LoggedMove, MatchLog
from bot.coach.registry import COACHES
from bot.rules import GAMES
from bot.rules.kinotake.actions import Give, PlaySuginoko, StopGiving
from bot.rules.kinotake.events import Dealt, RoundBegan
from bot.rules.toyon.actions import Claim, Draw, Pass
from bot.rules.toyon.events import Dealt as ToyonDealt
from bot.rules.toyon.events import RoundBegan as ToyonBegan
from tests.rules.kinotake import notation as kinotake
from tests.rules.playing import rule_combinations, setup_for
from tests.rules.toyon import notation as toyon
from tests.support.logs import at_random, log_of, made_by


def random_logs(game, matches):
    """Of every size of table and under assorted house rules, with birthdays that come easily."""
    rules = GAMES[game]
    for number in range(matches):
        options = Random(number).choice(rule_combinations(rules))
        setup = setup_for(rules, rules.seats[number % len(rules.seats)], str(number), options, 2)
        made = made_by(game, setup, at_random(game, number), most=150)
        yield made, log_of(game, setup, made, number % setup.seats)


def truth(made, log):
    """What the rules showed the seat at each of its moves, and what it did."""
    rules, others = GAMES[log.game], set(range(log.seats)) - {log.seat}
    return [
        (
            rules.view(reduce(rules.redacted, others, move.before), log.seat),
            COACHES[log.game].standard_form(move.action),
        )
        for move in made
        # A declaration made while someone else is being asked cannot be told from the log.
        if move.seat == log.seat and (move.events or move.action != Claim())
    ]


@pytest.mark.parametrize(
    ("game", "matches", "kinds"),
    [
        ("kinotake", 8, "Declare PlaySet PlaySuginoko Discard PayBurst"),
        ("toyon", 25, "Play Draw Keep Claim Pass"),
    ],
)
def test_each_decision_is_rebuilt_exactly_as_its_seat_saw_it(game, matches, kinds):
    seen = set()
    for made, log in random_logs(game, matches):
        found = [(one.view, one.played) for one in decisions(log)]
        assert found == truth(made, log)
        seen |= {type(action).__name__ for _, action in found}
    assert seen >= set(kinds.split())


def test_moves_made_for_the_player_are_not_theirs_but_still_shape_the_position():
    _, log = next(random_logs("kinotake", 1))
    own = [index for index, move in enumerate(log.moves) if move.seat == log.seat]
    moves = [move._replace(by_player=index not in own[:4]) for index, move in enumerate(log.moves)]
    assert decisions(log._replace(moves=moves)) == decisions(log)[4:]


def test_a_winners_gifts_are_decisions():
    state = kinotake.position("S12 T1 T8 K2", count=64)
    gift = Give(kinotake.held(state, "T8"), 1)
    events = [(RoundBegan(1, 0, state.bonus), Dealt(state.hands, state.leftovers))]
    for action in (PlaySuginoko(kinotake.card("S12")), gift, StopGiving()):
        state, happened = GAMES["kinotake"].apply(state, 0, action)
        events.append(happened)
    moves = [LoggedMove(0 if n else None, some, by_player=True) for n, some in enumerate(events)]
    _, gave, stopped = decisions(MatchLog("kinotake", {}, 3, moves, 0))
    assert (gave.played, stopped.played, stopped.view.held) == (gift, StopGiving(), (2, 3, 2))


def test_a_time_out_that_draws_and_keeps_leaves_the_last_call_to_the_player():
    rules = {"play_drawn": 1}
    state = toyon.position("4c", "7 9 10", stock="6c 11", dates={0: "4/6"}, rules=rules)
    kept = toyon.keep(toyon.draw(state))
    moves = [
        LoggedMove(None, (ToyonBegan(1, 0, state.top), ToyonDealt(state.hands, state.stock))),
        LoggedMove(0, GAMES["toyon"].apply(state, 0, Draw()).events, by_time_out=True),
        LoggedMove(0, (), by_player=True),
    ]
    (only,) = decisions(MatchLog("toyon", rules, 2, moves, 0, state.match.birthdays[0]))
    assert (only.view, only.played) == (GAMES["toyon"].view(kept, 0), Pass())
