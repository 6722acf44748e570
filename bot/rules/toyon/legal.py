"""Which plays a hand allows. These need no state, so screens and computers can ask too."""

from collections.abc import Sequence
from functools import cache
from typing import Protocol

from bot.rules.toyon.actions import Draw, Keep, Play
from bot.rules.toyon.cards import DECK, DRAW_TWO, JOKER, SUITS_CALLED, WILD, Call, Card
from bot.rules.toyon.state import Options

HOARD = 10
"""With this many cards or more, a player who can play must, so that nobody can stall a round."""

_DRAW = Draw()
_PLAYS = {
    card: tuple(Play(card, call) for call in Call) if card.rank == WILD else (Play(card),)
    for card in DECK
}


class Facing(Protocol):
    """What decides which cards can be played. Both `State` and `View` provide it."""

    @property
    def options(self) -> Options: ...
    @property
    def top(self) -> Card: ...
    @property
    def call(self) -> Call | None: ...
    @property
    def penalty(self) -> int: ...
    @property
    def drawn(self) -> Card | None: ...


def fits(card: Card, top: Card, call: Call | None) -> bool:
    if card.rank in (WILD, JOKER) or top.rank == JOKER:
        return True
    if call:
        return card.suit in SUITS_CALLED[call]
    return card.suit is top.suit or card.rank == top.rank


@cache
def _fitting(top: Card, call: Call | None) -> frozenset[Card]:
    return frozenset(card for card in DECK if fits(card, top, call))


def playable(hand: Sequence[Card], facing: Facing) -> list[Card]:
    if len(hand) == 1:
        return []
    if facing.penalty:
        return [card for card in hand if card.rank == DRAW_TWO and facing.options.stack_twos]
    fitting = _fitting(facing.top, facing.call)
    return list(filter(fitting.__contains__, [facing.drawn] if facing.drawn else hand))


def may_draw(hand: Sequence[Card], facing: Facing) -> bool:
    if facing.drawn:
        return False
    return len(hand) < HOARD or facing.penalty > 0 or not playable(hand, facing)


def turn_actions(hand: Sequence[Card], facing: Facing) -> list[Play | Draw | Keep]:
    actions: list[Play | Draw | Keep] = []
    for card in playable(hand, facing):
        actions += _PLAYS[card]
    if facing.drawn:
        actions.append(Keep())
    elif may_draw(hand, facing):
        actions.append(_DRAW)
    return actions
