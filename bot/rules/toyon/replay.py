"""The positions of a replay. They come from events alone, so a new rule cannot alter them."""

from typing import NamedTuple

from bot.rules.contract import Event
from bot.rules.seats import with_seat, without
from bot.rules.toyon import events
from bot.rules.toyon.cards import Call, Card


class Position(NamedTuple):
    hands: tuple[tuple[Card, ...], ...] = ()
    top: tuple[Card, ...] = ()
    call: Call | None = None


def after(now: Position, event: Event) -> Position:
    match event:
        case events.RoundBegan(top=card):
            return now._replace(top=(card,))
        case events.Dealt(hands):
            return now._replace(hands=hands)
        case events.Played(seat, card, call):
            return Position(
                with_seat(now.hands, seat, without(now.hands[seat], (card,))), (card,), call
            )
        case events.Received(seat, cards):
            return now._replace(
                hands=with_seat(now.hands, seat, tuple(sorted(now.hands[seat] + cards)))
            )
    return now
