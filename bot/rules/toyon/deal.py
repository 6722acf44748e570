"""Starting a round."""

from itertools import count

from bot.rules.contract import Step
from bot.rules.shuffle import shuffled, starter
from bot.rules.toyon.cards import JOKER
from bot.rules.toyon.claims import is_complete, last_calls
from bot.rules.toyon.events import Dealt, RoundBegan
from bot.rules.toyon.state import Match, Options, State


def deal(options: Options, match: Match) -> Step[State]:
    seats, size = len(match.birthdays), options.hand
    deck = shuffled(options.deck, match.seed, f"round {match.round}")
    hands = tuple(tuple(sorted(deck[seat * size : (seat + 1) * size])) for seat in range(seats))
    rest = deck[seats * size :]
    attempts = count()
    while rest[0].rank == JOKER:
        rest = shuffled(rest, match.seed, f"round {match.round}, joker {next(attempts)}")
    top, stock = rest[0], rest[1:]
    first = starter(seats, match.seed, match.round)
    holders = tuple(map(is_complete, hands, match.birthdays))
    state, _ = last_calls(State(options, match, hands, stock, (top,), first, holders))
    return Step(state, (RoundBegan(match.round, first, top), Dealt(hands, stock)))
