"""A turn of the holy war: a set, a Suginoko or a discard, and what it does to the count."""

from bot.rules.contract import Event, Step
from bot.rules.frozen import replace
from bot.rules.kinotake import events
from bot.rules.kinotake.actions import Discard, PlaySet, PlaySuginoko, TurnAction
from bot.rules.kinotake.burst import burst, flip_banner
from bot.rules.kinotake.cards import Power, stacked
from bot.rules.kinotake.ceasefire import ceasefire, crown_winner
from bot.rules.kinotake.legal import check_turn
from bot.rules.kinotake.state import LIMIT, Ending, Options, State
from bot.rules.seats import with_seat, without


def power_used(action: TurnAction, options: Options) -> Power | None:
    return options.power_of(action.card) if isinstance(action, PlaySuginoko) else None


def wins(action: TurnAction, count: int, options: Options) -> bool:
    return count == LIMIT and power_used(action, options) is Power.WIN_AT_THE_LIMIT


def count_after(action: TurnAction, count: int, options: Options) -> int:
    """The count that a turn announces, before any burst sends it back to 0."""
    total = 0
    for card in action.cards:
        total += card.number
    if isinstance(action, PlaySet):
        return count + total
    if wins(action, count, options) or (isinstance(action, Discard) and not options.discard_counts):
        return count
    return max(0, count - total) if power_used(action, options) is Power.SUBTRACT else count + total


def take_turn(state: State, action: TurnAction) -> Step[State]:
    check_turn(action, state.hands[state.turn], state.pile_side, state.turn, state.options)
    return take_legal_turn(state, action)


def take_legal_turn(state: State, action: TurnAction) -> Step[State]:
    """Take a turn without checking it, which saves time in a search that tries only legal turns."""
    after, happened = _put_down(state, action)
    if isinstance(action, PlaySuginoko) and state.options.powers:
        after, effects = _use_power(after, action)
        happened += effects

    if wins(action, state.count, state.options):
        after, consequences = crown_winner(after)
    elif after.count > LIMIT:
        after, consequences = burst(after)
    elif not after.hands[state.turn]:
        after, consequences = ceasefire(after, Ending.RAN_OUT)
    else:
        after, consequences = replace(after, turn=after.next_seat), ()
    return Step(after, happened + consequences)


def _put_down(state: State, action: TurnAction) -> Step[State]:
    seat, count, lacking = (
        state.turn,
        count_after(action, state.count, state.options),
        state.lacking,
    )
    event: Event
    match action:
        case PlaySet():
            cards = stacked(action.cards, action.top)
            event = events.PlayedSet(seat, cards, count)
        case PlaySuginoko():
            cards = (action.card, *stacked(action.companions, action.top))
            event = events.PlayedSuginoko(seat, action.card, cards[1:], count)
        case Discard():
            cards = action.cards
            event = events.Discarded(seat, action.card, count)
            assert state.pile_side, "nobody discards on a pile with no side"
            sides = {*lacking[seat], state.pile_side.opposite}
            lacking = with_seat(lacking, seat, tuple(sorted(sides)))
    after = replace(
        state,
        hands=with_seat(state.hands, seat, without(state.hands[seat], cards)),
        pile=state.pile + cards,
        count=count,
        lacking=lacking,
        turns=state.turns + 1,
    )
    return Step(after, (event,))


def _use_power(state: State, play: PlaySuginoko) -> Step[State]:
    """Reverse play or flip a banner. `count_after` and `wins` deal with the other powers."""
    if play.card.power is Power.REVERSE:
        return Step(replace(state, direction=-state.direction), (events.Reversed(),))
    if play.target is not None:
        after, banner = flip_banner(state, play.target)
        return Step(after, (events.BannerFlipped(play.target, banner),))
    return Step(state)
