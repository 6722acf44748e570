"""A turn: play one card, or draw."""

from bot.rules.contract import Event, Step
from bot.rules.frozen import replace
from bot.rules.seats import with_seat, without
from bot.rules.shuffle import shuffled
from bot.rules.toyon import refusals
from bot.rules.toyon.actions import Play
from bot.rules.toyon.cards import DRAW_TWO, WILD, Card
from bot.rules.toyon.claims import MOVE_LIMIT, directs, is_complete, last_calls
from bot.rules.toyon.events import Drew, Played, Received, Reshuffled
from bot.rules.toyon.legal import fits, may_draw
from bot.rules.toyon.state import Latest, State


def play(state: State, action: Play) -> Step[State]:
    seat, card = state.turn, action.card
    hand = without(state.hands[seat], (card,))
    if not hand:
        raise refusals.LastCard
    if state.drawn not in (None, card):
        raise refusals.HasDrawn
    if state.penalty and not state.options.stack_twos:
        raise refusals.CannotAnswerTwo
    if state.penalty and card.rank != DRAW_TWO:
        raise refusals.MustAnswerTwo
    if not fits(card, state.top, state.call):
        raise refusals.DoesNotMatch(state.top, state.call)
    if (card.rank == WILD) != (action.call is not None):
        raise refusals.WrongCall
    played = replace(
        state,
        hands=with_seat(state.hands, seat, hand),
        holders=_holders(state, hand),
        pile=(*state.pile, card),
        call=action.call,
        drawn=None,
        latest=Latest.PLAY,
        moves=state.moves + 1,
    )
    after, effects = directs(played)
    return Step(after, (Played(seat, card, action.call), *effects))


def draw(state: State) -> Step[State]:
    seat, stock, pile = state.turn, state.stock, state.pile
    if not may_draw(state.hands[seat], state):
        raise refusals.HasDrawn if state.drawn else refusals.MustPlay
    wanted = state.penalty or 1
    reshuffled: tuple[Event, ...] = ()
    if len(stock) < wanted and len(pile) > 1:
        occasion = f"round {state.match.round}, move {state.moves}"
        stock, pile = stock + shuffled(pile[:-1], state.match.seed, occasion), pile[-1:]
        reshuffled = (Reshuffled(),)
    cards = stock[:wanted]
    hand = tuple(sorted(state.hands[seat] + cards))
    drawn = replace(
        state,
        hands=with_seat(state.hands, seat, hand),
        holders=_holders(state, hand),
        stock=stock[wanted:],
        pile=pile,
        penalty=0,
        latest=Latest.DRAW,
        moves=state.moves + 1,
    )
    if state.options.play_drawn and cards and not state.penalty and drawn.moves < MOVE_LIMIT:
        # Ask even if the card does not fit. Otherwise the question would show that it fits.
        after, effects = Step(replace(drawn, drawn=cards[0]))
    else:
        after, effects = last_calls(drawn)
    return Step(after, (*reshuffled, Drew(seat, len(cards)), Received(seat, cards), *effects))


def keep(state: State) -> Step[State]:
    return last_calls(replace(state, drawn=None))


def _holders(state: State, hand: tuple[Card, ...]) -> tuple[bool, ...]:
    holds = is_complete(hand, state.match.birthdays[state.turn])
    return with_seat(state.holders, state.turn, holds)
