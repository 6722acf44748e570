"""Hard Kinotake: steer the count while hands are large, and search once the end is in sight.

Early in a round, a rollout's luck drowns the difference between two moves, and searching there
measured no better than the judgement below. Its weights were tuned by play against normal.
"""

from collections.abc import Mapping
from functools import partial
from random import Random

from bot.computer.kinotake import normal
from bot.computer.kinotake.rollout import roll_out
from bot.computer.kinotake.worlds import guess
from bot.computer.search import best, ranked
from bot.rules.kinotake.actions import Action
from bot.rules.kinotake.cards import Card, Power, Side
from bot.rules.kinotake.legal import payments
from bot.rules.kinotake.scoring import card_worth
from bot.rules.kinotake.state import LIMIT, SEATS, Options, Phase
from bot.rules.kinotake.turn import count_after
from bot.rules.kinotake.view import View
from bot.rules.seats import others

BUDGET = 5000
"""Rollout moves for one decision."""
WIDTH = 8
"""How many of the likeliest turns are searched."""
HEAD_START = 0.3
SEARCH_FROM = 6
"""The search begins when some hand is down to this many cards."""

KEEP = 27
KEEP_LESS_A_CARD_AHEAD = 3.4
"""Only the shortest hand runs out, so a longer one has cards to spare."""
MOST_CARDS_AHEAD = 5
ESCAPE_POWERS = {Power.REVERSE: 25, Power.SUBTRACT: 16}
ESCAPE_NUMBERS = {1: 8.5, 2: 3.5}
"""What a card is worth as a way to avoid a burst, while there is time to get rid of it."""
ESCAPES_UNTIL = 4
LANDINGS = {62: 13, 60: 4, 53: -3, 44: 5, 0: 0}
"""What it is worth to leave the count at this or more. From 53 the burst tends to come back."""


def choose(view: View, chance: Random) -> Action:
    if view.phase is Phase.HOLY_WAR:
        actions = _likely_turns(view)
    elif view.phase is Phase.BURST:
        value = _values(view, normal.banner_of(view, view.turn))
        actions = [*payments(tuple(sorted(view.hand, key=value.__getitem__)[: view.owed]))]
    else:
        return normal.choose(view)
    if min(view.held) > SEARCH_FROM:
        return actions[0]
    head_starts = dict.fromkeys(actions, 0.0) | {actions[0]: HEAD_START}
    return best(head_starts, partial(guess, view, chance), roll_out, BUDGET)


def _likely_turns(view: View) -> list[Action]:
    rated: list[tuple[float, Action]] = []
    for rating, action in normal.rated_turns(view, partial(_values, view)):
        count = count_after(action, view.count, view.options)
        if count <= LIMIT:
            rating += next(worth for least, worth in LANDINGS.items() if count >= least)
        rated.append((rating, action))
    return ranked(rated)[:WIDTH]


def _values(view: View, banner: Side) -> Mapping[Card, float]:
    ahead = len(view.hand) - min(view.held[seat] for seat in others(view.turn, SEATS))
    keep = KEEP - KEEP_LESS_A_CARD_AHEAD * min(max(ahead, 0), MOST_CARDS_AHEAD)
    has_time = min(view.held) > ESCAPES_UNTIL
    return {
        card: card_worth(card, banner, view.bonus)
        + keep
        + (_as_escape(card, view.options) if has_time else 0)
        for card in view.hand
    }


def _as_escape(card: Card, options: Options) -> float:
    power = options.power_of(card)
    return ESCAPE_POWERS.get(power, 0) if power else ESCAPE_NUMBERS.get(card.number, 0)
