"""The mistakes that a Toyon player can make."""

from dataclasses import dataclass

from bot.rules.contract import Refusal
from bot.rules.toyon.cards import Call, Card


class LastCard(Refusal):
    pass


class MustAnswerTwo(Refusal):
    pass


class CannotAnswerTwo(Refusal):
    """Under a house rule, not even another 2 answers a 2."""


class HasDrawn(Refusal):
    """Under a house rule, a player who has drawn may only play the drawn card or keep it."""


@dataclass
class DoesNotMatch(Refusal):
    top: Card
    call: Call | None


class WrongCall(Refusal):
    """An 8 needs a call, and no other card takes one."""


class MustPlay(Refusal):
    """A large hand may not draw while it has a card to play."""


class NothingToClaim(Refusal):
    pass
