"""The positions of a replay. They come from events alone, so a new rule cannot alter them."""

from typing import NamedTuple

from bot.rules.contract import Event
from bot.rules.kinotake import events
from bot.rules.kinotake.cards import Card, Side, in_order
from bot.rules.kinotake.state import SEATS
from bot.rules.seats import with_seat, without


class Position(NamedTuple):
    hands: tuple[tuple[Card, ...], ...] = ()
    banners: tuple[Side | None, ...] = (None,) * SEATS
    pile: tuple[Card, ...] = ()
    total: int = 0
    """The running count. A named tuple cannot have a field called `count`."""


def after(now: Position, event: Event) -> Position:
    match event:
        case events.RoundBegan(bonus=bonus):
            return now._replace(pile=(bonus,), total=bonus.number)
        case events.Dealt(hands):
            return now._replace(hands=hands)
        case events.Declared(seat, side) | events.BannerFlipped(seat, side):
            return now._replace(banners=with_seat(now.banners, seat, side))
        case events.Burst(seat, banner=side):
            return now._replace(banners=with_seat(now.banners, seat, side), total=0)
        case events.PlayedSet(seat, cards, count):
            return _put_down(now, seat, cards, count)
        case events.PlayedSuginoko(seat, card, companions, count):
            return _put_down(now, seat, (card, *companions), count)
        case events.Discarded(seat, card, count):
            return _put_down(now, seat, (card,), count)
        case events.Paid(seat, cards):
            return _put_down(now, seat, cards, now.total)
        case events.Received(seat, cards):
            others = tuple(tuple(card for card in hand if card not in cards) for hand in now.hands)
            return now._replace(hands=with_seat(others, seat, in_order(others[seat] + cards)))
    return now


def _put_down(now: Position, seat: int, cards: tuple[Card, ...], count: int) -> Position:
    hands = with_seat(now.hands, seat, without(now.hands[seat], cards))
    return now._replace(hands=hands, pile=now.pile + cards, total=count)
