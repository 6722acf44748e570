"""Which plays a hand allows. These need no state, so screens and computers can ask too."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from bot.rules.kinotake import refusals
from bot.rules.kinotake.actions import Discard, Give, PayBurst, PlaySet, PlaySuginoko, TurnAction
from bot.rules.kinotake.cards import Card, Power, Side, top_choices
from bot.rules.kinotake.state import SEATS, Options
from bot.rules.seats import others, without

COMPANIONS = 2


def answers(card: Card, pile: Side | None) -> bool:
    """Whether this card lets a set go on the pile: it must be of the opposite side.

    If the pile has no side yet, any Kinoko or Takenoko will do.
    """
    return card.side is not None and card.side is not pile


def may_discard(hand: Sequence[Card], pile: Side | None) -> bool:
    if pile is None:
        return False
    opposite = pile.opposite
    return not any(card.side is opposite for card in hand)


def turn_actions(
    hand: tuple[Card, ...], pile: Side | None, seat: int, options: Options
) -> list[TurnAction]:
    actions: list[TurnAction] = [*_sets(hand, pile)]
    for card in hand:
        if card.side is None:
            actions += _suginoko_plays(card, hand, seat) if options.powers else [PlaySuginoko(card)]
    if may_discard(hand, pile):
        actions += map(Discard, hand)
    return actions


def payments(cards: tuple[Card, ...]) -> list[PayBurst]:
    return [PayBurst(cards, top) for top in top_choices(cards)]


def gifts(seat: int, cards: tuple[Card, ...]) -> list[Give]:
    return [Give(cards, to) for to in others(seat, SEATS)]


def _sets(hand: tuple[Card, ...], pile: Side | None) -> Iterator[PlaySet]:
    for number in sorted({card.number for card in hand if answers(card, pile)}):
        alike = [card for card in hand if card.side and card.number == number]
        for size in range(1, len(alike) + 1):
            for cards in combinations(alike, size):
                if any(answers(card, pile) for card in cards):
                    yield from (PlaySet(cards, top) for top in top_choices(cards))


def _suginoko_plays(card: Card, hand: tuple[Card, ...], seat: int) -> list[PlaySuginoko]:
    if card.power is Power.FLIP_A_BANNER:
        return [PlaySuginoko(card, target=target) for target in others(seat, SEATS)]
    if card.power is Power.TAKE_TWO_ALONG:
        pairs = combinations(without(hand, [card]), COMPANIONS)
        return [PlaySuginoko(card, pair, top) for pair in pairs for top in top_choices(pair)]
    return [PlaySuginoko(card)]


def check_turn(
    action: TurnAction, hand: tuple[Card, ...], pile: Side | None, seat: int, options: Options
) -> None:
    """If the turn is illegal, raise the refusal that says why."""
    without(hand, action.cards)
    match action:
        case PlaySet():
            _check_set(action, pile)
        case PlaySuginoko():
            _check_suginoko(action, seat, options)
        case Discard() if not may_discard(hand, pile):
            raise refusals.MustPlay(pile) if pile else refusals.NothingToAnswer


def check_top(cards: Sequence[Card], top: Side | None) -> None:
    if top not in top_choices(cards):
        raise refusals.WrongTop


def _check_set(play: PlaySet, pile: Side | None) -> None:
    if not play.cards:
        raise refusals.NoCards
    if any(card.side is None for card in play.cards):
        raise refusals.SuginokoInSet
    if len({card.number for card in play.cards}) > 1:
        raise refusals.MixedNumbers
    if pile and all(card.side is pile for card in play.cards):
        raise refusals.NeedsOppositeSide(pile)
    check_top(play.cards, play.top)


def _check_suginoko(play: PlaySuginoko, seat: int, options: Options) -> None:
    if play.card.side:
        raise refusals.NotASuginoko
    power = options.power_of(play.card)
    if power is None and (play.companions or play.target is not None):
        raise refusals.NoPowers
    needed = COMPANIONS if power is Power.TAKE_TWO_ALONG else 0
    if len(play.companions) != needed:
        raise refusals.WrongCompanions(needed)
    if play.target not in (others(seat, SEATS) if power is Power.FLIP_A_BANNER else [None]):
        raise refusals.WrongTarget
    check_top(play.companions, play.top)
