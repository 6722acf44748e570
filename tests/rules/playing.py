"""Playing any game at random, through the contract alone."""

from itertools import islice, product
from random import Random

from bot.rules.contract import Birthday, Setup
from bot.rules.toyon.spelling import DATES


def setup_for(game, seats, seed, options, stride=25):
    """Birthdays are every `stride`th day of the year, so a small stride makes wins frequent."""
    lists = tuple(
        tuple(Birthday(f"{month}/{day}", month, day) for month, day in DATES[seat::stride])
        for seat in range(seats)
    )
    return Setup(seats, seed, game.defaults | options, lists if game.birthdays_needed else ())


def some_actions(legal, below):
    """The listed actions, and those for one choice of cards. `below(n)` picks from range(n)."""
    actions, pick = list(legal.actions), legal.pick
    if pick:
        left, size = list(pick.cards), pick.fewest + below(pick.most - pick.fewest + 1)
        actions += pick.actions(tuple(left.pop(below(len(left))) for _ in range(size)))
    return actions


def random_match(game, setup, below):
    """Every step of a match, in which seats also take their optional actions."""
    step = game.start(setup)
    while True:
        yield step
        state = step.state
        if game.is_over(state):
            return
        if not game.question(state):
            step = game.deal(state)
            continue
        able = [
            (seat, actions)
            for seat in range(setup.seats)
            if (actions := some_actions(game.legal(state, seat), below))
        ]
        seat, actions = able[below(len(able))]
        step = game.apply(state, seat, actions[below(len(actions))])


def rule_combinations(game):
    allowed = (game.options[name].allowed for name in game.house_rules)
    return [dict(zip(game.house_rules, values, strict=True)) for values in product(*allowed)]


def questions(game, matches):
    """States from random matches of every size, each with the seat that is being asked."""
    for number in range(matches):
        seats = game.seats[number % len(game.seats)]
        options = {"deal": (22, 17)[number % 2]} if "deal" in game.options else {}
        if number % 2:
            options |= Random(number).choice(rule_combinations(game)[1:])
        setup = setup_for(game, seats, str(number), options)
        for state, _ in islice(random_match(game, setup, Random(number).randrange), 60):
            if question := game.question(state):
                yield state, question.seat
