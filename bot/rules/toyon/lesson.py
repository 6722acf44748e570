"""The two rounds of Toyon's lesson. The learner wins one by an Agari and one by a Direct."""

from bot.rules.contract import Birthday, Step
from bot.rules.script import LEARNER, Act, Deal, Script
from bot.rules.toyon.actions import Claim, Draw, Play
from bot.rules.toyon.cards import DECK, Call, Card, Suit
from bot.rules.toyon.events import Dealt, RoundBegan
from bot.rules.toyon.state import Match, Options, State

# These are stand-ins, so that their names are translated.
FOR_AGARI = Birthday("Albert Einstein", 3, 14, stand_in=True)
FOR_DIRECT = Birthday("Marie Curie", 11, 7, stand_in=True)
_COMPUTERS_LISTS = (
    (Birthday("Wolfgang Amadeus Mozart", 1, 27, stand_in=True),),
    (Birthday("Charlie Chaplin", 4, 16, stand_in=True),),
)
_OPTIONS = Options(target=3)
"""No real match is this short. An Agari and a Direct add up to 3, so the second round ends it."""
_SUITS = {suit[0]: suit for suit in Suit}
_A, _B = 1, 2


def _lists(aim: Birthday) -> tuple[tuple[Birthday, ...], ...]:
    """The learner has one birthday a round. The hand's advice on a second would only mislead."""
    return ((aim,), *_COMPUTERS_LISTS)


def _cards(names: str) -> tuple[Card, ...]:
    """`12h` is the 12 of hearts."""
    return tuple(Card(int(name[:-1]), _SUITS[name[-1]]) for name in names.split())


def _plays(seat: int, name: str, call: Call | None = None) -> Act:
    return Act(seat, Play(_cards(name)[0], call))


def _deal(match: Match, *held: str, top: str, to_draw: str) -> Deal:
    hands = tuple(tuple(sorted(_cards(names))) for names in held)
    pile, drawn = _cards(top), _cards(to_draw)
    named = {*pile, *drawn}.union(*hands)
    stock = (*drawn, *(card for card in DECK if card not in named))
    state = State(_OPTIONS, match, hands, stock, pile, LEARNER, holders=(False,) * len(hands))
    return Deal(Step(state, (RoundBegan(match.round, LEARNER, pile[0]), Dealt(hands, stock))))


SCRIPT = Script(
    1 + len(_COMPUTERS_LISTS),
    (
        _deal(
            Match("lesson", _lists(FOR_AGARI), given=(0, 0, 0), taken=(0, 0, 0)),
            "1s 3c 6h 10d 12d",
            "5d 6c 9s 12h 13c",
            "5h 6s 9d 10c 13s",
            top="7h",
            to_draw="4h 7s",
        ),
        _plays(LEARNER, "6h"),
        _plays(_A, "6c"),
        _plays(_B, "10c"),
        _plays(LEARNER, "10d"),
        _plays(_A, "5d"),
        _plays(_B, "5h"),
        Act(LEARNER, Draw()),
        _plays(_A, "12h"),
        Act(_B, Draw()),
        _plays(LEARNER, "12d"),
        Act(LEARNER, Claim()),
        _deal(
            Match("lesson", _lists(FOR_DIRECT), given=(1, 0, 0), taken=(0, 1, 1), round=2),
            "2h 5d 7c 7d 8d",
            "3s 6c 10h 11d 12s",
            "5h 6h 9c 10s 13d",
            top="4s",
            to_draw="4c 9s",
        ),
        _plays(LEARNER, "8d", Call.HEARTS),
        _plays(_A, "10h"),
        _plays(_B, "6h"),
        _plays(LEARNER, "2h"),
        Act(_A, Draw()),
        _plays(_B, "5h"),
        _plays(LEARNER, "5d"),
        _plays(_A, "11d"),
        Act(LEARNER, Claim()),
    ),
)
