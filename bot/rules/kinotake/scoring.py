"""What the cards left in hand are worth."""

from collections.abc import Iterable

from bot.rules.contract import RoundScore
from bot.rules.kinotake.cards import Card, Side
from bot.rules.kinotake.state import SEATS, Ending, State


def is_doubled(card: Card, bonus: Card) -> bool:
    return card.flavour is bonus.flavour


def card_worth(card: Card, banner: Side, bonus: Card) -> int:
    worth = card.number * 2 if is_doubled(card, bonus) else card.number
    return worth if card.side is banner else -worth


def hand_worth(hand: Iterable[Card], banner: Side, bonus: Card) -> int:
    return sum(card_worth(card, banner, bonus) for card in hand)


def ender_multiplier(ending: Ending | None) -> int:
    return -2 if ending is Ending.WINNER else -1


def round_points(state: State) -> tuple[int, ...]:
    """Each seat's score at a ceasefire. The hand of the seat that ended the round is ignored."""
    ender = state.turn
    points = [
        hand_worth(hand, banner, state.bonus) if banner and seat != ender else 0
        for seat, (hand, banner) in enumerate(zip(state.hands, state.banners, strict=True))
    ]
    points[ender] = ender_multiplier(state.ending) * sum(points)
    return tuple(points)


def score(state: State) -> RoundScore | None:
    if state.ending is None:
        return None
    points = round_points(state)
    tallies = tuple(_tallies(state, seat, points[seat]) for seat in range(SEATS))
    return RoundScore(points, state.ending.value, state.turns, tallies, (None,) * SEATS)


def _tallies(state: State, seat: int, points: int) -> dict[str, int]:
    ended = seat == state.turn
    tallies = {
        "bursts": state.bursts[seat],
        "ceasefires": int(ended),
        "winner": int(ended and state.ending is Ending.WINNER),
        f"{state.banners[seat]}_rounds": 1,
        f"{state.banners[seat]}_points": points,
    }
    return {name: count for name, count in tallies.items() if count}
