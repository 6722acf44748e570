"""Starting a round: the deal, the bonus card and the factions."""

from itertools import count

from bot.rules.contract import Step
from bot.rules.frozen import replace
from bot.rules.kinotake.cards import DECK, Side, in_order
from bot.rules.kinotake.events import Dealt, Declared, RoundBegan
from bot.rules.kinotake.state import SEATS, Options, Phase, State
from bot.rules.seats import with_seat
from bot.rules.shuffle import shuffled, starter


def deal(seed: str, options: Options, totals: tuple[int, ...], number: int) -> Step[State]:
    size = options.deal
    decks = (shuffled(DECK, seed, f"round {number}, deal {attempt}") for attempt in count())
    # With only Suginoko left over there would be no bonus card, so that deal is done again.
    deck = next(deck for deck in decks if any(card.side for card in deck[SEATS * size :]))
    hands = tuple(in_order(deck[seat * size : (seat + 1) * size]) for seat in range(SEATS))
    bonus = next(card for card in deck[SEATS * size :] if card.side)
    leftovers = in_order(card for card in deck[SEATS * size :] if card != bonus)
    first = starter(SEATS, seed, number)
    state = State(
        seed=seed,
        options=options,
        totals=totals,
        round=number,
        hands=hands,
        leftovers=leftovers,
        pile=(bonus,),
        count=bonus.number,
        turn=first,
    )
    return Step(state, (RoundBegan(number, first, bonus), Dealt(hands, leftovers)))


def declare(state: State, side: Side) -> Step[State]:
    banners = with_seat(state.banners, state.turn, side)
    phase = Phase.HOLY_WAR if all(banners) else Phase.FACTIONS
    after = replace(state, banners=banners, phase=phase, turn=state.next_seat)
    return Step(after, (Declared(state.turn, side),))
