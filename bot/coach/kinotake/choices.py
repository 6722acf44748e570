"""Rebuilding a seat's Kinotake moves, and its view before each, from the logged events."""

from collections.abc import Iterator, Sequence

from bot.coach.game_coach import MatchLog
from bot.rules.contract import Event
from bot.rules.frozen import replace
from bot.rules.kinotake import events, replay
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
from bot.rules.kinotake.cards import Card, Side, top_choices
from bot.rules.kinotake.game import KINOTAKE
from bot.rules.kinotake.state import SEATS, Phase, State
from bot.rules.kinotake.view import View
from bot.rules.seats import with_seat


def choices(log: MatchLog) -> Iterator[tuple[int, View, Action]]:
    state = State("", KINOTAKE.read_options(log.options), (0,) * SEATS, 0, (), (), (), 0, 0)
    for index, move in enumerate(log.moves):
        if move.seat == log.seat:
            phase, action = _read(move.events)
            yield index, KINOTAKE.view(replace(state, turn=log.seat, phase=phase), log.seat), action
        for event in move.events:
            state = _after(state, event)


def _read(happened: Sequence[Event]) -> tuple[Phase, Action]:
    match happened:
        case [events.Declared(side=side)]:
            return Phase.FACTIONS, Declare(side)
        case [events.PlayedSet(cards=cards), *_]:
            return Phase.HOLY_WAR, PlaySet(cards, _top(cards))
        case [events.PlayedSuginoko(card=card, companions=companions), *effects]:
            target = next((e.seat for e in effects if isinstance(e, events.BannerFlipped)), None)
            return Phase.HOLY_WAR, PlaySuginoko(card, companions, _top(companions), target)
        case [events.Discarded(card=card), *_]:
            return Phase.HOLY_WAR, Discard(card)
        case [events.Paid(cards=cards)]:
            return Phase.BURST, PayBurst(cards, _top(cards))
        case [events.Gave(), events.Received(to, cards), *_]:
            return Phase.GIFTS, Give(cards, to)
        case [events.Ceasefire()]:
            return Phase.GIFTS, StopGiving()
    raise ValueError("no Kinotake move has these events")


def _top(cards: tuple[Card, ...]) -> Side | None:
    return None if top_choices(cards) == (None,) else cards[-1].side


def _after(state: State, event: Event) -> State:
    match event:
        case events.RoundBegan(number):
            state = State("", state.options, state.totals, number, (), (), (), 0, 0)
        case events.Reversed():
            state = replace(state, direction=-state.direction)
        case events.Discarded(seat) if state.pile_side:
            sides = tuple(sorted({*state.lacking[seat], state.pile_side.opposite}))
            state = replace(state, lacking=with_seat(state.lacking, seat, sides))
        case events.Burst(over=over):
            state = replace(state, owed=over)
        case events.Paid():
            state = replace(state, owed=0)
        case events.Ceasefire(points=points):
            state = replace(state, totals=tuple(map(sum, zip(state.totals, points, strict=True))))
    now = replay.after(replay.Position(state.hands, state.banners, state.pile, state.count), event)
    return replace(state, hands=now.hands, banners=now.banners, pile=now.pile, count=now.total)
