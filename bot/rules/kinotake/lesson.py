"""The one round of Kinotake's lesson.

The learner starts with big Kinoko, is flipped by a burst that takes those cards away, and wins with
the Takenoko that are left. A step asks for all of the learner's cards with one face. No number is
on both sides of the hand, or a card of the wrong side would light up before sets have been taught.
"""

from bot.rules.contract import Step
from bot.rules.kinotake.actions import Declare, Discard, PayBurst, PlaySet, PlaySuginoko
from bot.rules.kinotake.cards import DECK, Card, Flavour, Side, in_order
from bot.rules.kinotake.events import Dealt, RoundBegan
from bot.rules.kinotake.state import SEATS, Options, State
from bot.rules.script import LEARNER, Act, Deal, Script

_SIDES = {"K": Side.KINOKO, "T": Side.TAKENOKO}
_FLAVOURS = {"c": Flavour.CHOCOLATE, "m": Flavour.MATCHA, "v": Flavour.VANILLA}
_FLAVOURS["*"] = Flavour.STRAWBERRY  # the bonus card's flavour, which scores double
_A, _B = 1, 2


def _cards(names: str) -> tuple[Card, ...]:
    """`K5m` is the matcha Kinoko 5, and `S11` is the Suginoko 11."""
    return in_order(
        Card(int(name[1:]))
        if name[0] == "S"
        else Card(int(name[1]), _SIDES[name[0]], _FLAVOURS[name[2]])
        for name in names.split()
    )


def _plays(seat: int, names: str, top: Side | None = None) -> Act:
    return Act(seat, PlaySet(_cards(names), top))


def _deal(bonus_name: str, *held: str) -> Deal:
    (bonus,), hands = _cards(bonus_name), tuple(map(_cards, held))
    dealt = {bonus}.union(*hands)
    leftovers = tuple(card for card in DECK if card not in dealt)
    state = State(
        seed="lesson",
        options=Options(rounds=1),
        totals=(0,) * SEATS,
        round=1,
        hands=hands,
        leftovers=leftovers,
        pile=(bonus,),
        count=bonus.number,
        turn=LEARNER,
    )
    return Deal(Step(state, (RoundBegan(1, LEARNER, bonus), Dealt(hands, leftovers))))


SCRIPT = Script(
    SEATS,
    (
        _deal(
            "K1*",
            "K2c K3* K4c K8c K8* T1c T1* T5c T5v T6c T6m T7c S11",
            "K1c K1m K1v K3c K4m K4v K6c K6m T1m T1v T3c T3m T7m",
            "K5c K5m K6v K7m K7v T2c T2m T3v T4c T4m T6v T8c T8m",
        ),
        Act(LEARNER, Declare(Side.KINOKO)),
        Act(_A, Declare(Side.KINOKO)),
        Act(_B, Declare(Side.TAKENOKO)),
        _plays(LEARNER, "T7c"),
        _plays(_A, "K6c"),
        _plays(_B, "T8c"),
        _plays(LEARNER, "K2c"),
        _plays(_A, "T7m"),
        _plays(_B, "K5c"),
        _plays(LEARNER, "T6c T6m"),
        _plays(_A, "K1c K1m"),
        _plays(_B, "T3v"),
        _plays(LEARNER, "K4c"),
        _plays(_A, "K1v T1m T1v", Side.KINOKO),
        _plays(_B, "T2c"),
        Act(LEARNER, PlaySuginoko(_cards("S11")[0])),
        _plays(_A, "K4m K4v"),
        _plays(_B, "T4c"),
        _plays(LEARNER, "K3*"),
        Act(LEARNER, PayBurst(_cards("K8c K8*"))),
        _plays(_A, "T3c"),
        _plays(_B, "K6v T6v", Side.TAKENOKO),
        Act(LEARNER, Discard(_cards("T1c")[0])),
        _plays(_A, "K3c T3m", Side.TAKENOKO),
        _plays(_B, "K7m"),
        _plays(LEARNER, "T1*"),
        _plays(_A, "K6m"),
    ),
)
