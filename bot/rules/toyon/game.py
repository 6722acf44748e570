"""Toyon behind the shared contract."""

import dataclasses

from bot.rules.contract import (
    Birthday,
    Legal,
    NotYourTurn,
    Question,
    Rules,
    Setup,
    Step,
    WrongQuestion,
    house_rules_of,
    options_of,
)
from bot.rules.frozen import replace
from bot.rules.seats import with_seat
from bot.rules.toyon import replay
from bot.rules.toyon.actions import Action, Claim, Draw, Keep, Pass, Play
from bot.rules.toyon.claims import claim, decline, offer
from bot.rules.toyon.deal import deal
from bot.rules.toyon.events import EVENT_TYPES
from bot.rules.toyon.legal import turn_actions
from bot.rules.toyon.scoring import is_over, score
from bot.rules.toyon.state import Match, Options, Phase, State
from bot.rules.toyon.turn import draw, keep, play
from bot.rules.toyon.view import View, view

BIRTHDAYS = 15
SEATS = range(2, 7)

_TURNS = [Question(seat) for seat in range(max(SEATS))]


def start(setup: Setup) -> Step[State]:
    TOYON.check(setup)
    zeros = (0,) * setup.seats
    return deal(TOYON.read_options(setup.options), Match(setup.seed, setup.birthdays, zeros, zeros))


def deal_next(state: State) -> Step[State]:
    match, claimed = state.match, ((win.seat, win.birthday) for win in state.wins)
    revealed = tuple(dict.fromkeys((*match.revealed, *claimed)))
    return deal(state.options, replace(match, round=match.round + 1, revealed=revealed))


def question(state: State) -> Question | None:
    if state.asking:
        return Question(state.asking[0], is_claim=True, is_secret=True)
    return _TURNS[state.turn] if state.phase is Phase.TURN else None


def legal(state: State, seat: int) -> Legal[Action]:
    if state.phase is Phase.TURN and seat == state.turn:
        turns = turn_actions(state.hands[seat], state)
        return Legal([*turns, Claim()] if state.drawn and offer(state, seat) else turns)
    if state.asking[:1] == (seat,):
        return Legal([Claim(), Pass()])
    return Legal([Claim()] if offer(state, seat) else [])


def apply(state: State, seat: int, action: Action) -> Step[State]:
    if isinstance(action, Claim):
        return claim(state, seat)
    if state.phase is Phase.TURN and seat == state.turn:
        if isinstance(action, Play):
            return play(state, action)
        if isinstance(action, Draw):
            return draw(state)
        if isinstance(action, Keep) and state.drawn:
            return keep(state)
    elif state.asking[:1] != (seat,):
        raise NotYourTurn
    elif isinstance(action, Pass):
        return decline(state)
    raise WrongQuestion


def redacted(state: State, seat: int) -> State:
    def shown(owner: int, birthday: Birthday) -> Birthday:
        return birthday.without_name() if owner == seat else birthday

    match = state.match
    lists = with_seat(match.birthdays, seat, tuple(b.without_name() for b in match.birthdays[seat]))
    revealed = tuple((owner, shown(owner, birthday)) for owner, birthday in match.revealed)
    wins = tuple(dataclasses.replace(w, birthday=shown(w.seat, w.birthday)) for w in state.wins)
    return replace(state, match=replace(match, birthdays=lists, revealed=revealed), wins=wins)


TOYON: Rules[State, Action, View] = Rules(
    name="toyon",
    seats=SEATS,
    usual_seats=4,
    options=options_of(Options),
    options_type=Options,
    house_rules=house_rules_of(Options),
    length_option="target",
    birthdays_needed=BIRTHDAYS,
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
    redacted=redacted,
    is_finishing_turn=lambda state: state.drawn is not None,
)
