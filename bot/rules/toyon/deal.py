"""Starting a round."""

from itertools import count

from bot.rules.contract import Step
from bot.rules.shuffle import shuffled, starter
from bot.rules.toyon.cards import DECK, JOKER
from bot.rules.toyon.claims import last_calls
from bot.rules.toyon.events import Dealt, RoundBegan
from bot.rules.toyon.state import Match, Options, State
from bot.rules.toyon.wins import is_complete

HAND_SIZE = 5


def deal(options: Options, match: Match) -> Step[State]:
    seats = len(match.birthdays)
    deck = shuffled(DECK, match.seed, f"round {match.round}")
    hands = tuple(
        tuple(sorted(deck[seat * HAND_SIZE : (seat + 1) * HAND_SIZE])) for seat in range(seats)
    )
    rest = deck[seats * HAND_SIZE :]
    attempts = count()
    while rest[0].rank == JOKER:
        rest = shuffled(rest, match.seed, f"round {match.round}, joker {next(attempts)}")
    top, stock = rest[0], rest[1:]
    first = starter(seats, match.seed, match.round)
    holders = tuple(map(is_complete, hands, match.birthdays))
    state, _ = last_calls(State(options, match, hands, stock, (top,), first, holders))
    return Step(state, (RoundBegan(match.round, first, top), Dealt(hands, stock)))
