"""The mistakes that a Kinotake player can make."""

from dataclasses import dataclass

from bot.rules.contract import Refusal
from bot.rules.kinotake.cards import Side


class NoFactionYet(Refusal):
    pass


class NoCards(Refusal):
    pass


class MixedNumbers(Refusal):
    pass


class SuginokoInSet(Refusal):
    pass


class NotASuginoko(Refusal):
    pass


@dataclass
class NeedsOppositeSide(Refusal):
    pile: Side


@dataclass
class MustPlay(Refusal):
    """Discarding is only for a hand with no card of the side opposite the pile's."""

    pile: Side


class NothingToAnswer(Refusal):
    """Under a house rule the pile starts with no side, and nobody discards until it has one."""


class NoPowers(Refusal):
    """Under a house rule, a Suginoko is played alone and only adds its number to the count."""


@dataclass
class WrongCompanions(Refusal):
    needed: int


class WrongTarget(Refusal):
    """The move needs an opponent and names none, or names a target that it cannot have."""


class WrongTop(Refusal):
    """The side on top is chosen when the cards include both sides, and only then."""


@dataclass
class WrongPayment(Refusal):
    owed: int
