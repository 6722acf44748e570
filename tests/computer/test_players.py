"""What holds for every level of every game."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from bot.coach.toyon import guesses as toyon_guesses
from bot.computer import players
from bot.computer.kinotake import hard as kinotake_hard
from bot.computer.kinotake import rollout as kinotake_rollout
from bot.computer.levels import Level
from bot.rules import GAMES
from bot.rules.toyon.state import Phase
from tests.rules.playing import questions, rule_combinations, setup_for

GUESS = {"kinotake": kinotake_rollout.guess, "toyon": toyon_guesses.guess}
UNDEALT = {"kinotake": "leftovers", "toyon": "stock"}


@pytest.fixture(autouse=True)
def short_searches(monkeypatch):
    monkeypatch.setattr(kinotake_hard, "BUDGET", 30)


def with_other_secrets(name, state, seat, chance):
    """The same position as this seat sees it, with everything hidden from it dealt anew."""
    known = {seat, *getattr(state, "open_seats", ())}
    closed = [owner for owner in range(len(state.hands)) if owner not in known]
    cards = [*getattr(state, UNDEALT[name]), *(c for owner in closed for c in state.hands[owner])]
    chance.shuffle(cards)
    hands = tuple(
        tuple(cards.pop() for _ in hand) if owner in closed else hand
        for owner, hand in enumerate(state.hands)
    )
    state = replace(state, hands=hands, **{UNDEALT[name]: tuple(cards)})
    if name == "kinotake":
        return replace(state, seed="another")
    match = replace(
        state.match, seed="another", birthdays=(state.match.birthdays[seat],) * len(hands)
    )
    holders = tuple(holds == (owner == seat) for owner, holds in enumerate(state.holders))
    return replace(state, holders=holders, match=match)


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("name", GAMES)
def test_a_move_is_legal_and_the_same_whatever_the_hidden_cards_and_birthdays(name, level):
    game, chance = GAMES[name], Random(0)
    for state, seat in questions(game, 5):
        other = with_other_secrets(name, state, seat, chance)
        assert other != state
        move = players.choose(name, level, game.view(state, seat), "seed")
        assert players.choose(name, level, game.view(other, seat), "seed") == move
        assert game.apply(state, seat, move).state != state


@pytest.mark.parametrize("name", GAMES)
def test_a_guessed_world_has_every_card_once_and_gives_the_view_that_it_came_from(name):
    game, chance = GAMES[name], Random(0)
    for state, seat in questions(game, 10):
        if state.phase not in (Phase.DIRECT, Phase.KAESHI):
            view = game.view(state, seat)
            world = GUESS[name](view, chance)
            assert game.view(world, seat) == view
            assert every_card(name, world) == every_card(name, state)


def every_card(name, state):
    held = (card for hand in state.hands for card in hand)
    return Counter([*getattr(state, UNDEALT[name]), *state.pile, *held])


@pytest.mark.parametrize("name", GAMES)
def test_every_level_and_suggest_move_legally_under_every_combination_of_house_rules(name):
    game = GAMES[name]
    for number, rules in enumerate(rule_combinations(game)):
        seats = game.seats[number % len(game.seats)]
        state, _ = game.start(setup_for(game, seats, str(number), rules, stride=7))
        for move in range({"kinotake": 80, "toyon": 9}[name]):
            if question := game.question(state):
                seat, view = question.seat, game.view(state, question.seat)
                actions = [players.choose(name, level, view, "seed") for level in Level]
                actions.append(players.suggest(name, view, "seed"))
                steps = [game.apply(state, seat, action) for action in actions]
                assert all(step.state != state for step in steps)
                state = steps[move % len(steps)].state
