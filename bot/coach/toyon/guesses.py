"""Guessing the hidden cards and birthdays of a Toyon round."""

from random import Random

from bot.computer.toyon.prospects import goals, mask, promise
from bot.rules.contract import Birthday
from bot.rules.frozen import replace
from bot.rules.toyon.cards import Card
from bot.rules.toyon.claims import is_complete
from bot.rules.toyon.game import BIRTHDAYS
from bot.rules.toyon.spelling import DATES
from bot.rules.toyon.state import Latest, Match, Phase, State
from bot.rules.toyon.view import View

MOST_TRIES = 5

_ANYONE = tuple(Birthday("", month, day) for month, day in DATES)


def guess(view: View, chance: Random) -> State:
    """A random state that fits the view of a seat that is on turn or could claim."""
    assert view.seat is not None
    assert view.turn is not None
    seen = {*view.hand, *view.pile, *(card for hand in view.open_hands for card in hand or ())}
    unseen = [card for card in view.options.deck if card not in seen]
    phase = view.asked or Phase.TURN
    is_reply = phase in (Phase.DIRECT, Phase.KAESHI)
    # These seats have had their last call, so they hold no Agari.
    follower = (view.turn + view.direction) % len(view.held)
    called = {follower} if is_reply else {view.turn}
    if phase is Phase.TURN:
        called.add(follower)
    hands, lists, holders = [], [], []
    for seat, shown in enumerate(view.open_hands):
        if seat == view.seat:
            hand, birthdays = view.hand, view.birthdays
            holds = is_complete(hand, birthdays) if is_reply else view.offer is not None
        else:
            known = [birthday for owner, birthday in view.revealed if owner == seat]
            birthdays = (*known, *chance.choices(_ANYONE, k=BIRTHDAYS - len(known)))
            hand = shown or _hand(view, seat, birthdays, unseen, chance, seat not in called)
            holds = seat not in called and is_complete(hand, birthdays)
            unseen = [card for card in unseen if card not in hand]
        hands.append(hand)
        lists.append(birthdays)
        holders.append(holds)
    chance.shuffle(unseen)
    seed = str(chance.random())
    world = State(
        options=view.options,
        match=Match(seed, tuple(lists), view.given, view.taken, view.round, revealed=view.revealed),
        hands=tuple(hands),
        stock=tuple(unseen),
        pile=view.pile,
        turn=view.turn,
        holders=tuple(holders),
        phase=phase,
        asking=() if phase is Phase.TURN else (view.seat,),
        direction=view.direction,
        call=view.call,
        penalty=view.penalty,
        open_seats=tuple(seat for seat, shown in enumerate(view.open_hands) if shown),
        moves=view.moves,
        drawn=view.drawn,
        wins=view.wins,
    )
    return replace(world, latest=Latest.PLAY) if phase is Phase.DIRECT else world


def _hand(
    view: View,
    seat: int,
    birthdays: tuple[Birthday, ...],
    unseen: list[Card],
    chance: Random,
    may_be_complete: bool,
) -> tuple[Card, ...]:
    """The most promising of several random hands.

    Players keep cards that suit their birthdays, so more hands are tried as the round goes on.
    """
    tries = min(1 + view.moves // len(view.held), MOST_TRIES)
    wanted = goals(birthdays, view.options)
    hands = [chance.sample(unseen, view.held[seat]) for _ in range(tries)]
    likely = [hand for hand in hands if may_be_complete or not is_complete(hand, birthdays)]
    return tuple(sorted(max(likely or hands, key=lambda hand: promise(mask(hand), wanted))))
