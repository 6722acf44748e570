"""Two matches that look the same from one seat get the same review, whatever was hidden."""

from dataclasses import replace
from random import Random

import pytest

from bot.coach.analysis import Analysis
from bot.coach.decisions import decisions
from bot.rules import GAMES
from bot.rules.toyon.actions import Pass
from bot.rules.toyon.claims import is_complete
from tests.rules.playing import setup_for
from tests.support.logs import Made, at_random, log_of, made_by

ME = 0


def replayed(game, state, dealt, made):
    """The same turns from another deal. Whoever else is asked about a claim there passes."""
    rules, again = GAMES[game], [Made(None, None, None, dealt)]

    def make(seat, action):
        nonlocal state
        before, (state, events) = state, rules.apply(state, seat, action)
        again.append(Made(before, seat, action, events))

    for move in made[1:]:
        while (asked := rules.question(state)).is_claim and asked.seat != ME:
            make(asked.seat, Pass())
        make(move.seat, move.action)
    return again


def with_other_secrets(game, made, lists):
    """The cards that never showed are shuffled, and the others have other birthdays."""
    first, last = made[1].before, made[-1].before
    spare = "stock" if game == "toyon" else "leftovers"
    shown = {*last.pile, *last.hands[ME], *first.hands[ME], *getattr(made[-1].action, "cards", ())}
    shown |= {card for seat in getattr(last, "open_seats", ()) for card in last.hands[seat]}
    hidden = [c for part in (*first.hands, getattr(first, spare)) for c in part if c not in shown]
    other = dict(zip(hidden, Random(0).sample(hidden, len(hidden)), strict=True))

    def swapped(cards):
        return tuple(other.get(card, card) for card in cards)

    secrets = {"hands": tuple(map(swapped, first.hands)), spare: swapped(getattr(first, spare))}
    state = replace(first, **secrets)
    if game == "toyon":
        holders = tuple(map(is_complete, state.hands, lists))
        state = replace(state, match=replace(state.match, birthdays=lists), holders=holders)
    began, dealt = made[0].events
    return replayed(game, state, (began, replace(dealt, **secrets)), made[:-1])


async def everything_worked_out(game, log):
    """The result of every rollout, and then the review."""
    results = []

    async def run(job, *arguments):
        results.append(job(*arguments))
        return results[-1]

    review = await Analysis(game, decisions(log), "7", run, effort=0.02).review()
    return results, review


@pytest.mark.parametrize("game", GAMES)
async def test_hidden_cards_and_birthdays_change_nothing(game):
    setup = setup_for(GAMES[game], 3, "hindsight 0", {})
    setup = replace(setup, birthdays=(*setup.birthdays[:1], (), ()))
    made = made_by(game, setup, at_random(game, 0), most=17)
    # With every date of the year, the others are often asked about claims, which the log shows.
    lists = (setup.birthdays[0], *setup_for(GAMES[game], 3, "", {}, stride=1).birthdays[1:])
    other = with_other_secrets(game, made, lists)
    logs = [log_of(game, setup, moves, ME) for moves in (made[:-1], other)]
    assert logs[0].moves[0] != logs[1].moves[0]
    assert game == "kinotake" or len(logs[0].moves) < len(logs[1].moves)

    one, two = [await everything_worked_out(game, log) for log in logs]
    assert decisions(logs[0]) == decisions(logs[1])
    assert one == two
    assert one[1].judged > 3
