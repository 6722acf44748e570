"""What one seat, or a spectator, knows of a Kinotake match."""

from dataclasses import dataclass

from bot.rules.kinotake.cards import Card, Side, pile_side
from bot.rules.kinotake.scoring import round_points
from bot.rules.kinotake.state import Ending, Options, Phase, State


@dataclass(frozen=True, slots=True)
class Result:
    ender: int
    ending: Ending
    hands: tuple[tuple[Card, ...], ...]
    points: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class View:
    """A field with the same name as one of `State` has the same meaning."""

    seat: int | None
    hand: tuple[Card, ...]
    held: tuple[int, ...]
    """How many cards each seat holds."""
    options: Options
    round: int
    totals: tuple[int, ...]
    phase: Phase
    turn: int
    direction: int
    pile: tuple[Card, ...]
    count: int
    owed: int
    banners: tuple[Side | None, ...]
    lacking: tuple[tuple[Side, ...], ...]
    result: Result | None

    @property
    def rounds(self) -> int:
        return self.options.rounds

    @property
    def bonus(self) -> Card:
        return self.pile[0]

    @property
    def pile_side(self) -> Side | None:
        return pile_side(self.options.on_the_pile(self.pile))

    @property
    def is_asked(self) -> bool:
        return self.seat == self.turn and self.result is None


def view(state: State, seat: int | None) -> View:
    ending = state.ending
    return View(
        seat=seat,
        hand=() if seat is None else state.hands[seat],
        held=tuple(map(len, state.hands)),
        options=state.options,
        round=state.round,
        totals=state.totals,
        phase=state.phase,
        turn=state.turn,
        direction=state.direction,
        pile=state.pile,
        count=state.count,
        owed=state.owed,
        banners=state.banners,
        lacking=state.lacking,
        result=Result(state.turn, ending, state.hands, round_points(state)) if ending else None,
    )
