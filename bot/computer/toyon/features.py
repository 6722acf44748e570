"""The numbers that describe a Toyon move to the hard player's network.

training/toyon_features.hpp gives the same numbers in the same order, so a change here needs the
same change there, and new weights. The divisors only scale each number to about 1.
"""

from collections.abc import Iterable, Sequence

from bot.computer.network import clamp, one_of
from bot.computer.toyon.prospects import bits_of, goals, mask
from bot.computer.toyon.shape import RANKS, after_drawing, shape
from bot.computer.toyon.threats import open_chance, shown_waits
from bot.rules.seats import others, without
from bot.rules.toyon.actions import Action, Claim, Draw, Pass, Play
from bot.rules.toyon.cards import DRAW_TWO, JOKER, REVERSE, SKIP, WILD, Card, Suit
from bot.rules.toyon.legal import fits
from bot.rules.toyon.scoring import agari_total
from bot.rules.toyon.state import Phase
from bot.rules.toyon.view import View


def features(view: View, move: Action) -> list[float]:
    """The features of a turn, or of an answer to a last call or a Direct.

    The view must already include the effect of the latest card.
    """
    assert view.seat is not None
    assert view.turn is not None
    rank = move.card.rank if isinstance(move, Play) else None
    hand = without(view.hand, [move.card]) if isinstance(move, Play) else view.hand
    top, call = (move.card, move.call) if isinstance(move, Play) else (view.top, view.call)
    fitting = {card for card in view.options.deck if fits(card, top, call)}
    unseen = set(view.options.deck).difference(view.hand, view.pile, *filter(None, view.open_hands))
    wanted, live = list(dict.fromkeys(goals(view.birthdays, view.options))), mask(unseen)
    left, draws = shape(mask(hand), wanted, live), isinstance(move, Draw)

    found = after_drawing(mask(hand), wanted, live) if draws and live else [*left.features]
    found += draws, draws and view.penalty > 0, draws * view.penalty / 4
    claims, is_direct = isinstance(move, Claim), view.asked is Phase.DIRECT
    found += claims and not is_direct, claims and is_direct, isinstance(move, Pass)
    found.append(draws and left.is_complete)
    for cards in _among(hand, left.finishers), _among(hand, left.useless), hand:
        found += _ease_of_playing(cards, fitting)
    found += len(_among(unseen & fitting, left.directs)) / 2, len(unseen & fitting) / 12
    found += one_of(rank, RANKS[0], RANKS[-1])
    # An opponent is unlikely to Direct a rank that was just played without a Direct.
    passed = [card.rank for card in reversed(view.pile[1:])]
    found += [rank in passed[:latest] for latest in (1, 3, 6, None)]
    found.append(sum(card.rank == rank for card in unseen) / 3)

    is_answer, seats = isinstance(move, Claim | Pass), len(view.held)
    turn, direction = (view.turn, view.direction) if is_answer else turn_after(view, rank)
    order = [turn, *others(turn, seats, direction)]
    rivals, wait = [seat for seat in order if seat != view.seat], order.index(view.seat)
    found += _threats(view, rivals, rank, left.is_complete)
    for seat in rivals[0], rivals[:2][-1], rivals[-1]:
        found += _rival(view, seat, fitting)
    penalty = view.penalty + 2 if rank == DRAW_TWO else view.penalty * is_answer
    found += *one_of(wait, 0, 3), wait / 3, penalty / 2
    found.append((live & bits_of(DRAW_TWO)).bit_count() / 3)
    found += _standing(view, view.given[view.seat], max(view.given[seat] for seat in rivals))
    found.append(sum(needed.bit_count() == 2 for needed, _ in wanted) / 3 - 2)
    found.append(view.open_hands[view.seat] is not None)
    return found + _rules(view)


def _among(cards: Iterable[Card], ranks: int) -> list[Card]:
    return [card for card in cards if ranks & bits_of(card.rank)]


def _ease_of_playing(cards: Sequence[Card], fitting: set[Card]) -> list[float]:
    has_wild = any(card.rank in (JOKER, WILD) for card in cards)
    suits = len(Suit) if has_wild else len({card.suit for card in cards})
    has_two = any(card.rank == DRAW_TWO for card in cards)
    return [suits / 2, min(len(fitting.intersection(cards)), 2), has_wild, has_two]


def turn_after(view: View, played: int | None) -> tuple[int, int]:
    """Who is on turn, and in which direction, once this rank is played or a card is drawn."""
    assert view.turn is not None
    seats = len(view.held)
    skips = played == SKIP or (played == REVERSE and seats == 2)
    direction = -view.direction if played == REVERSE and not skips else view.direction
    return (view.turn + direction * (1 + skips)) % seats, direction


def _threats(view: View, rivals: list[int], fed: int | None, is_complete: bool) -> list[float]:
    shown = [seat for seat in rivals if view.open_hands[seat]]
    closed = [seat for seat in rivals if seat not in shown]
    risks = {} if fed is None else {seat: 2 * open_chance(view, seat, fed) for seat in shown}
    return [
        sum(risks.values()),
        sum(risk for seat, risk in risks.items() if view.given[seat] + 2 >= view.target),
        2 * sum(open_chance(view, seat) for seat in shown),
        0 if fed is None else sum(shown_waits(view, seat, fed) for seat in closed),
        sum(risks.values()) * is_complete,
        *(sum(view.held[seat] == size for seat in closed) for size in (1, 2, 3)),
    ]


def _rival(view: View, seat: int, fitting: set[Card]) -> list[float]:
    held, hand = view.held[seat], view.open_hands[seat]
    return [
        *one_of(held, 1, 4),
        held / 4,
        hand is not None,
        *(view.target - view.given[seat] <= points for points in (1, 2, 4)),
        hand is not None and fitting.isdisjoint(hand),
        any(card.rank == DRAW_TWO for card in hand or ()),
    ]


def _standing(view: View, own: int, best_rival: int) -> list[float]:
    found: list[float] = []
    for need in view.target - own, view.target - best_rival:
        found += need / 8, *(need <= points for points in (1, 2, 4, 6))
    return [*found, clamp(own - best_rival, 8) / 4, min(view.moves, 30) / 15]


def _rules(view: View) -> list[float]:
    seats, options = len(view.held), view.options
    table = [seats == 2, seats / 2 - 2, agari_total(options, seats) / 2 - 0.5]
    return [*table, not options.stack_twos, options.play_drawn, not options.jokers]
