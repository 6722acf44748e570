"""What one seat, or a spectator, knows of a Toyon match."""

from dataclasses import dataclass

from bot.rules.contract import Birthday
from bot.rules.frozen import maker
from bot.rules.toyon.cards import Call, Card
from bot.rules.toyon.claims import offer
from bot.rules.toyon.effects import next_turn
from bot.rules.toyon.scoring import Payout, payouts
from bot.rules.toyon.state import Options, Phase, State, Win


@dataclass(frozen=True, slots=True)
class Result:
    hands: tuple[tuple[Card, ...], ...]
    payouts: tuple[Payout, ...]


@dataclass(frozen=True)
class View:
    """A field with the same name as one of `State` or `Match` has the same meaning."""

    seat: int | None
    hand: tuple[Card, ...]
    birthdays: tuple[Birthday, ...]
    offer: Win | None
    """What this seat could claim now."""
    asked: Phase | None
    """The kind of question that this seat is being asked."""
    declared_early: bool

    options: Options
    round: int
    given: tuple[int, ...]
    taken: tuple[int, ...]
    held: tuple[int, ...]
    """How many cards each seat holds."""
    open_hands: tuple[tuple[Card, ...] | None, ...]
    stock_size: int
    pile: tuple[Card, ...]
    call: Call | None
    penalty: int
    direction: int
    turn: int | None
    """None while someone else is being asked about a claim, and after the round."""
    moves: int
    wins: tuple[Win, ...]
    result: Result | None
    revealed: tuple[tuple[int, Birthday], ...] = ()
    drawn: Card | None = None

    @property
    def target(self) -> int:
        return self.options.target

    @property
    def top(self) -> Card:
        return self.pile[-1]


_make_view = maker(View)


def view(state: State, seat: int | None) -> View:
    on_turn = state.phase is Phase.TURN
    is_asked = seat == state.turn if on_turn else state.asking[:1] == (seat,)
    # A player who gets a last call is shown the latest card's effect before deciding.
    shown = next_turn(state).state if is_asked and state.phase is Phase.LAST_CALL else state
    scored = state.phase is Phase.SCORED
    open_hands: list[tuple[Card, ...] | None] = [None] * state.seats
    for owner in shown.open_seats:
        open_hands[owner] = state.hands[owner]
    return _make_view(
        seat=seat,
        hand=() if seat is None else state.hands[seat],
        birthdays=() if seat is None else state.match.birthdays[seat],
        offer=None if seat is None else offer(state, seat),
        asked=state.phase if is_asked else None,
        declared_early=seat in state.early,
        options=state.options,
        round=state.match.round,
        given=state.match.given,
        taken=state.match.taken,
        held=tuple(map(len, state.hands)),
        open_hands=tuple(open_hands),
        stock_size=len(state.stock),
        pile=state.pile,
        call=state.call,
        penalty=shown.penalty,
        direction=shown.direction,
        turn=shown.turn if on_turn or is_asked else None,
        moves=state.moves,
        wins=state.wins,
        result=Result(state.hands, tuple(payouts(state))) if scored else None,
        revealed=state.match.revealed,
        drawn=state.drawn if is_asked else None,
    )
