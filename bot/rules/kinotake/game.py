"""Kinotake behind the shared contract."""

from functools import partial

from bot.rules.contract import (
    Legal,
    NotYourTurn,
    Pick,
    Question,
    Rules,
    Setup,
    Step,
    WrongQuestion,
    house_rules_of,
    options_of,
)
from bot.rules.kinotake import replay
from bot.rules.kinotake.actions import (
    Action,
    Declare,
    Discard,
    Give,
    PayBurst,
    PlaySet,
    PlaySuginoko,
    StopGiving,
)
from bot.rules.kinotake.burst import pay
from bot.rules.kinotake.cards import Side
from bot.rules.kinotake.ceasefire import ceasefire, give
from bot.rules.kinotake.deal import deal, declare
from bot.rules.kinotake.events import EVENT_TYPES
from bot.rules.kinotake.legal import gifts, payments, turn_actions
from bot.rules.kinotake.scoring import score
from bot.rules.kinotake.state import SEATS, Ending, Options, Phase, State
from bot.rules.kinotake.turn import take_turn
from bot.rules.kinotake.view import View, view


def start(setup: Setup) -> Step[State]:
    KINOTAKE.check(setup)
    return deal(setup.seed, KINOTAKE.read_options(setup.options), (0,) * SEATS, 1)


def deal_next(state: State) -> Step[State]:
    return deal(state.seed, state.options, state.totals, state.round + 1)


def question(state: State) -> Question | None:
    return None if state.phase is Phase.CEASEFIRE else Question(state.turn)


def legal(state: State, seat: int) -> Legal[Action]:
    if seat != state.turn:
        return Legal()
    hand = state.hands[seat]
    match state.phase:
        case Phase.FACTIONS:
            return Legal([Declare(side) for side in Side])
        case Phase.HOLY_WAR:
            return Legal(turn_actions(hand, state.pile_side, seat, state.options))
        case Phase.BURST:
            return Legal(pick=Pick(hand, state.owed, state.owed, payments))
        case Phase.GIFTS:
            return Legal([StopGiving()], Pick(hand, 1, len(hand), partial(gifts, seat)))
        case Phase.CEASEFIRE:
            return Legal()


def apply(state: State, seat: int, action: Action) -> Step[State]:
    if seat != state.turn or state.phase is Phase.CEASEFIRE:
        raise NotYourTurn
    match action:
        case PlaySet() | PlaySuginoko() | Discard() if state.phase is Phase.HOLY_WAR:
            return take_turn(state, action)
        case Declare(side) if state.phase is Phase.FACTIONS:
            return declare(state, side)
        case PayBurst() if state.phase is Phase.BURST:
            return pay(state, action)
        case Give() if state.phase is Phase.GIFTS:
            return give(state, action)
        case StopGiving() if state.phase is Phase.GIFTS:
            return ceasefire(state, Ending.WINNER)
    raise WrongQuestion


def is_over(state: State) -> bool:
    return state.phase is Phase.CEASEFIRE and state.round == state.options.rounds


KINOTAKE: Rules[State, Action, View] = Rules(
    name="kinotake",
    seats=range(SEATS, SEATS + 1),
    usual_seats=SEATS,
    options=options_of(Options),
    options_type=Options,
    house_rules=house_rules_of(Options),
    length_option="rounds",
    birthdays_needed=0,
    state_type=State,
    event_types=EVENT_TYPES,
    start=start,
    question=question,
    legal=legal,
    apply=apply,
    view=view,
    score=score,
    is_over=is_over,
    deal=deal_next,
    empty_position=replay.Position(),
    position_after=replay.after,
    redacted=lambda state, seat: state,
    is_finishing_turn=lambda state: False,
)
