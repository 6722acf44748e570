"""Rollouts of a Kinotake round: guess the hidden cards, and then play to the end.

Every seat plays a quicker version of the normal player's turn.
"""

from functools import cache
from math import sqrt
from random import Random
from typing import NamedTuple

from bot.computer.kinotake import normal
from bot.computer.search import Rollout, winning_chance
from bot.rules.kinotake.actions import Action, Discard, PlaySet, PlaySuginoko, TurnAction
from bot.rules.kinotake.cards import DECK, Card, Power, Side
from bot.rules.kinotake.game import KINOTAKE
from bot.rules.kinotake.legal import answers, may_discard
from bot.rules.kinotake.state import LIMIT, SEATS, Phase, State
from bot.rules.kinotake.turn import count_after, take_legal_turn
from bot.rules.kinotake.view import View
from bot.rules.seats import others

ROUND_SWING = 25
"""About how many points one round changes the gap between two players' totals."""


def guess(view: View, chance: Random) -> State:
    """A random state that fits the view of the seat on turn. No gift may have been made yet."""
    seen = {*view.hand, *view.pile}
    unseen = [card for card in DECK if card not in seen]
    chance.shuffle(unseen)
    hands = {view.turn: view.hand, **_deal(view, unseen)}
    dealt = {card for hand in hands.values() for card in hand}
    return State(
        seed="",
        options=view.options,
        totals=view.totals,
        round=view.round,
        hands=tuple(hands[seat] for seat in range(SEATS)),
        leftovers=tuple(card for card in unseen if card not in dealt),
        pile=view.pile,
        count=view.count,
        turn=view.turn,
        phase=view.phase,
        direction=view.direction,
        banners=view.banners,
        owed=view.owed,
        lacking=view.lacking,
    )


def _deal(view: View, unseen: list[Card]) -> dict[int, tuple[Card, ...]]:
    """The opponents' hands, with no card of a side that a discard has shown to be lacking."""
    first, second = sorted(others(view.turn, SEATS), key=lambda seat: -len(view.lacking[seat]))
    for_second = [card for card in unseen if card.side not in view.lacking[second]]
    hand: list[Card] = []
    for card in unseen:
        if len(hand) == view.held[first]:
            break
        if card.side in view.lacking[first]:
            continue
        if card not in for_second:
            hand.append(card)
        elif len(for_second) > view.held[second]:
            for_second.remove(card)
            hand.append(card)
    return {first: tuple(hand), second: tuple(for_second[: view.held[second]])}


class _Single(NamedTuple):
    value: float
    order: int
    play: TurnAction


def roll_out(world: State, action: Action) -> Rollout:
    state, moves = KINOTAKE.apply(world, world.turn, action).state, 1
    while not state.ending:
        if state.phase is Phase.HOLY_WAR:
            state, _ = take_legal_turn(state, quick_turn(state))
        else:
            asked = KINOTAKE.view(state, state.turn)
            state, _ = KINOTAKE.apply(state, state.turn, normal.choose(asked))
        moves += 1
    # Keep some swing even after the last round, so that a narrow loss beats a heavy one.
    swing = ROUND_SWING * sqrt(state.options.rounds - state.round + 0.5)
    return Rollout(winning_chance(state.totals, world.turn, swing), moves)


def quick_turn(state: State) -> TurnAction:
    """Play the least valuable single card that does not burst. If all burst, play the lowest."""
    hand, pile = state.hands[state.turn], state.pile_side
    singles = _singles(
        state.turn, state.banners[state.turn], state.bonus, pile, state.options.powers
    )
    options = [singles[card] for card in hand if card in singles]
    if may_discard(hand, pile):
        discards = _discards(state.banners[state.turn], state.bonus)
        options += [discards[card] for card in hand]
    options.sort()
    if normal.WINNING_CARD in hand and normal.hopes_to_win([*map(len, state.hands)], state.options):
        if state.count == LIMIT:
            return singles[normal.WINNING_CARD].play
        options.sort(key=lambda option: normal.WINNING_CARD in option.play.cards)
    for option in options:
        if count_after(option.play, state.count, state.options) <= LIMIT:
            return option.play
    return min((option.play for option in options), key=lambda play: play.cards[0].number)


@cache
def _singles(
    seat: int, banner: Side, bonus: Card, pile: Side | None, powers: int
) -> dict[Card, _Single]:
    plays: list[TurnAction] = [PlaySet((card,)) for card in DECK if answers(card, pile)]
    for card in DECK:
        if powers and card.power is Power.FLIP_A_BANNER:
            plays.append(PlaySuginoko(card, target=(seat + 1) % SEATS))
        elif card.power and not (powers and card.power is Power.TAKE_TWO_ALONG):
            plays.append(PlaySuginoko(card))
    return _valued(plays, banner, bonus, first=0)


@cache
def _discards(banner: Side, bonus: Card) -> dict[Card, _Single]:
    return _valued([Discard(card) for card in DECK], banner, bonus, first=len(DECK))


def _valued(plays: list[TurnAction], banner: Side, bonus: Card, first: int) -> dict[Card, _Single]:
    value = normal.values(banner, bonus)
    return {
        play.cards[0]: _Single(value[play.cards[0]], order, play)
        for order, play in enumerate(plays, first)
    }
