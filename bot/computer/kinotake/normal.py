"""Normal Kinotake: the move that leaves the best hand, looking no further."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial

from bot.computer.search import ranked
from bot.rules.kinotake.actions import (
    Action,
    Declare,
    Discard,
    Give,
    PayBurst,
    PlaySet,
    PlaySuginoko,
    StopGiving,
    TurnAction,
)
from bot.rules.kinotake.cards import DECK, Card, Power, Side, top_choices
from bot.rules.kinotake.legal import COMPANIONS, may_discard
from bot.rules.kinotake.scoring import card_worth
from bot.rules.kinotake.state import LIMIT, SEATS, Options, Phase
from bot.rules.kinotake.turn import count_after, wins
from bot.rules.kinotake.view import View
from bot.rules.seats import others

KEEP = 16
"""The value of keeping any card, on top of its points, because running out is usually bad."""
RIVAL_CARD = 3
"""The points that each card in an opponent's hand is assumed to score for them."""
HOPE = 30
"""The extra value of keeping the Suginoko 12, which could win the round, while hands are long."""
LONG_HAND = 8
"""Once any hand is shorter than this, the round is too near its end to wait for a count of 64."""

WINNING_CARD = next(card for card in DECK if card.power is Power.WIN_AT_THE_LIMIT)


def choose(view: View) -> Action:
    match view.phase:
        case Phase.HOLY_WAR:
            return ranked(rated_turns(view, partial(_values_now, view)))[0]
        case Phase.FACTIONS:
            return Declare(max(Side, key=lambda side: _total(view.hand, values(side, view.bonus))))
        case Phase.BURST:
            cards = tuple(_worst_first(view)[: view.owed])
            return PayBurst(cards, _top(view, cards))
    return _gift(view)


@cache
def values(banner: Side, bonus: Card) -> Mapping[Card, float]:
    return {card: card_worth(card, banner, bonus) + KEEP for card in DECK}


def hopes_to_win(held: Sequence[int], options: Options) -> bool:
    """Whether the Suginoko 12 is still worth keeping for a count of 64."""
    return bool(options.powers) and min(held) >= LONG_HAND


def _values_now(view: View, banner: Side) -> Mapping[Card, float]:
    value = values(banner, view.bonus)
    if WINNING_CARD in view.hand and hopes_to_win(view.held, view.options):
        return {**value, WINNING_CARD: value[WINNING_CARD] + HOPE}
    return value


def banner_of(view: View, seat: int) -> Side:
    banner = view.banners[seat]
    assert banner, "banners are declared before the first turn"
    return banner


def _worst_first(view: View) -> list[Card]:
    return sorted(view.hand, key=_values_now(view, banner_of(view, view.turn)).__getitem__)


def rated_turns(
    view: View, values_under: Callable[[Side], Mapping[Card, float]]
) -> list[tuple[float, TurnAction]]:
    """The turns worth considering, each with the value of the hand that it leaves."""
    banner = banner_of(view, view.turn)
    value, flipped = values_under(banner), values_under(banner.opposite)
    total, held = _total(view.hand, value), len(view.hand)
    rivals = RIVAL_CARD * (sum(view.held) - held)
    rated = []
    for action in _turns(view):
        cards = action.cards
        over = count_after(action, view.count, view.options) - LIMIT
        if wins(action, view.count, view.options):
            rating = total + 2 * (_gifts_cost(view) - rivals)
        elif len(cards) + max(over, 0) >= held:
            rating = -rivals
        elif over > 0:
            rating = sum(sorted([flipped[card] for card in view.hand if card not in cards])[over:])
        else:
            rating = total - _total(cards, value)
        rated.append((rating, action))
    return rated


def _turns(view: View) -> Iterator[TurnAction]:
    """One legal turn of each kind, made from the least valuable cards that will do."""
    hand, pile = _worst_first(view), view.pile_side
    by_number: dict[int, list[Card]] = {}
    for card in hand:
        if card.side:
            by_number.setdefault(card.number, []).append(card)
        else:
            yield from _suginoko_plays(view, card, hand)
    if may_discard(hand, pile):
        yield from map(Discard, hand)
        return
    for alike in by_number.values():
        lead = next((card for card in alike if card.side is not pile), None)
        if lead:
            alike.remove(lead)
            for extra in range(len(alike) + 1):
                cards = (lead, *alike[:extra])
                yield PlaySet(cards, _top(view, cards))


def _suginoko_plays(view: View, card: Card, hand: Sequence[Card]) -> Iterator[PlaySuginoko]:
    power = view.options.power_of(card)
    if power is Power.FLIP_A_BANNER:
        for target in sorted(others(view.turn, SEATS), key=lambda seat: -view.totals[seat]):
            yield PlaySuginoko(card, target=target)
    elif power is not Power.TAKE_TWO_ALONG:
        yield PlaySuginoko(card)
    elif len(hand) > COMPANIONS:
        pair = tuple(other for other in hand if other != card)[:COMPANIONS]
        yield PlaySuginoko(card, pair, _top(view, pair))


def _top(view: View, cards: tuple[Card, ...]) -> Side | None:
    """The side to leave on top, so that the next player must spend a card of their own faction."""
    if top_choices(cards) == (None,):
        return None
    return banner_of(view, (view.turn + view.direction) % SEATS).opposite


def _gift(view: View) -> Give | StopGiving:
    """A winner gains what the others lose, so give each card to a player it counts against."""
    for seat in sorted(others(view.turn, SEATS), key=lambda seat: -view.totals[seat]):
        costly = tuple(card for card in view.hand if card.side is not view.banners[seat])
        if costly:
            return Give(costly, seat)
    return StopGiving()


def _gifts_cost(view: View) -> int:
    """The points that the opponents would lose if this seat won now and gave its cards away."""
    banners = {banner_of(view, seat) for seat in others(view.turn, SEATS)}
    return sum(
        max(0, *(-card_worth(card, banner, view.bonus) for banner in banners))
        for card in view.hand
        if card != WINNING_CARD
    )


def _total(cards: Sequence[Card], value: Mapping[Card, float]) -> float:
    return sum(map(value.__getitem__, cards))
