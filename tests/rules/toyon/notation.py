"""Toyon positions in a short notation.

A card is its rank and a letter for the suit: `12h` is the 12 of hearts, and `Jk` a joker.
Without a letter, a card takes the first suit that is still free, of clubs, diamonds, hearts
and spades. Birthdays are written `2/3`, and that is also the character's name.
"""

import re

from bot.rules.contract import Birthday
from bot.rules.toyon.actions import Claim, Draw, Keep, Pass, Play
from bot.rules.toyon.cards import DECK, JOKER
from bot.rules.toyon.game import TOYON
from bot.rules.toyon.state import Match, Options, State


def ranks(text):
    return [JOKER if name == "Jk" else int(name) for name in text.split()]


def cards(text, among=DECK):
    """The named cards, no two the same, taken from `among`."""
    names, free, found = text.replace("Jk", str(JOKER)).split(), list(among), {}
    # Cards that name a suit choose first, so that the others cannot take it from them.
    for index, name in sorted(enumerate(names), key=lambda pair: pair[1][-1].isdigit()):
        rank, suit = re.fullmatch(r"(\d+)([cdhs]?)", name).groups()
        fitting = [card for card in free if card.rank == int(rank) and card.suit.startswith(suit)]
        assert fitting, f"there is no {name} left"
        found[index] = fitting[0]
        free.remove(fitting[0])
    return tuple(found[index] for index in range(len(names)))


def card(name):
    return cards(name)[0]


def birthdays(text):
    return tuple(Birthday(date, *map(int, date.split("/"))) for date in text.split())


def position(*hands, pile="5h", stock=None, dates=(), holding=(), target=15, given=None, **fields):
    """One hand a seat, with seat 0 on turn. The pile's top card is last.

    `dates` has each seat's birthdays, as in `{1: "2/3 12/28"}`, and `holding` the seats that hold
    an Agari. The draw pile is `stock`, next card first, or else every card not named.
    `fields` are any others of `State`.
    """
    groups = [pile, stock or "", *hands]
    named = iter(cards(" ".join(groups)))
    on_pile, to_draw, *held = [tuple(next(named) for _ in group.split()) for group in groups]
    if stock is None:
        used = {*on_pile, *(card for hand in held for card in hand)}
        to_draw = tuple(card for card in reversed(DECK) if card not in used)
    seats, zeros = range(len(hands)), (0,) * len(hands)
    lists = tuple(birthdays(dict(dates).get(seat, "")) for seat in seats)
    return State(
        options=Options(target, **fields.pop("rules", {})),
        match=Match("test", lists, given or zeros, zeros),
        hands=tuple(tuple(sorted(hand)) for hand in held),
        stock=to_draw,
        pile=on_pile,
        holders=tuple(seat in holding for seat in seats),
        **{"turn": 0} | fields,
    )


def asked(state):
    """The seat that play is waiting for, and what it is asked: `(1, "direct")`."""
    question = TOYON.question(state)
    return question and (question.seat, state.phase.value)


def play(state, name, call=None):
    (chosen,) = cards(name, among=state.hands[state.turn])
    return TOYON.apply(state, state.turn, Play(chosen, call)).state


def draw(state):
    return TOYON.apply(state, state.turn, Draw()).state


def keep(state):
    return TOYON.apply(state, state.turn, Keep()).state


def claim(state, seat):
    return TOYON.apply(state, seat, Claim()).state


def decline(state, seat):
    return TOYON.apply(state, seat, Pass()).state
