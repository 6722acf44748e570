"""Matches played without a table, and their logs as the coach is given them."""

from random import Random
from typing import Any, NamedTuple

from bot.coach.game_coach import LoggedMove, MatchLog
from bot.rules import GAMES
from bot.rules.contract import redacted
from tests.rules.playing import some_actions


class Made(NamedTuple):
    before: Any
    seat: int | None
    action: Any
    events: tuple


def made_by(game, setup, choose, most=10_000):
    """Every move of a match, deals included. `choose(state)` gives a seat and its action."""
    rules = GAMES[game]
    state, events = rules.start(setup)
    made = [Made(None, None, None, events)]
    while not rules.is_over(state) and len(made) < most:
        seat, action = choose(state) if rules.question(state) else (None, None)
        after, events = rules.deal(state) if seat is None else rules.apply(state, seat, action)
        made.append(Made(state, seat, action, events))
        state = after
    return made


def at_random(game, seed):
    """A `choose` by which seats also take their optional actions, and pass as often as not."""
    rules, below = GAMES[game], Random(seed).randrange

    def choose(state):
        able = [
            (seat, actions)
            for seat in range(len(state.hands))
            if (actions := some_actions(rules.legal(state, seat), below))
        ]
        seat, actions = able[below(len(able))]
        return seat, actions[below(len(actions))]

    return choose


def log_of(game, setup, made, seat):
    others = [other for other in range(setup.seats) if other != seat]
    moves = [
        LoggedMove(move.seat, tuple(redacted(e, others) for e in move.events), by_player=True)
        for move in made
    ]
    own = setup.birthdays[seat] if setup.birthdays else ()
    return MatchLog(game, setup.options, setup.seats, moves, seat, own)


async def here(job, *arguments):
    """Runs the coach's jobs in this process."""
    return job(*arguments)
