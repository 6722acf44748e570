"""A Kinotake match at one moment."""

from dataclasses import dataclass
from enum import StrEnum

from bot.rules.contract import house_rule, option
from bot.rules.kinotake.cards import Card, Power, Side, pile_side
from bot.rules.seats import CLOCKWISE

SEATS = 3
LIMIT = 64


class Phase(StrEnum):
    FACTIONS = "factions"
    HOLY_WAR = "holy_war"
    BURST = "burst"
    GIFTS = "gifts"
    CEASEFIRE = "ceasefire"


class Ending(StrEnum):
    RAN_OUT = "ran_out"
    BURST = "burst"
    WINNER = "winner"


@dataclass(frozen=True, slots=True)
class Options:
    rounds: int = option(3, range(1, 11))
    deal: int = option(22, (22, 17))
    bonus_on_pile: int = house_rule(1, 0)
    discard_counts: int = house_rule(1, 0)
    powers: int = house_rule(1, 0)

    def power_of(self, card: Card) -> Power | None:
        return card.power if self.powers else None

    def on_the_pile(self, cards: tuple[Card, ...]) -> tuple[Card, ...]:
        """The cards that decide the pile's side. A house rule leaves out the bonus card."""
        return cards if self.bonus_on_pile else cards[1:]


@dataclass(frozen=True)
class State:
    """A tuple that describes the players has one item for each seat."""

    seed: str
    options: Options
    totals: tuple[int, ...]
    round: int

    hands: tuple[tuple[Card, ...], ...]
    leftovers: tuple[Card, ...]
    pile: tuple[Card, ...]
    """Bottom first. The bonus card is always `pile[0]`, even if a house rule ignores its side."""
    count: int
    turn: int
    """The seat that is to act. At a ceasefire, the seat that ended the round."""
    phase: Phase = Phase.FACTIONS
    direction: int = CLOCKWISE
    banners: tuple[Side | None, ...] = (None,) * SEATS
    owed: int = 0
    lacking: tuple[tuple[Side, ...], ...] = ((),) * SEATS
    """For each seat, the sides that it is known to lack because it has had to discard."""
    turns: int = 0
    bursts: tuple[int, ...] = (0,) * SEATS
    ending: Ending | None = None

    @property
    def bonus(self) -> Card:
        return self.pile[0]

    @property
    def pile_side(self) -> Side | None:
        return pile_side(self.options.on_the_pile(self.pile))

    @property
    def next_seat(self) -> int:
        return (self.turn + self.direction) % SEATS
