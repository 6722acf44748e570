"""A Toyon match at one moment."""

from dataclasses import dataclass
from enum import StrEnum

from bot.rules.contract import Birthday, house_rule, option
from bot.rules.seats import CLOCKWISE
from bot.rules.toyon.cards import DECK, JOKER, Call, Card
from bot.rules.toyon.spelling import Spelling

_WITHOUT_JOKERS = tuple(card for card in DECK if card.rank != JOKER)


class Phase(StrEnum):
    TURN = "turn"
    DIRECT = "direct"
    LAST_CALL = "last_call"
    KAESHI = "kaeshi"
    SCORED = "scored"


class Latest(StrEnum):
    """What happened last, which decides how the turn moves once any questions are over."""

    DEAL = "deal"
    PLAY = "play"
    DRAW = "draw"


class WinKind(StrEnum):
    AGARI = "agari"
    DIRECT = "direct"
    KAESHI = "kaeshi"


@dataclass(frozen=True, slots=True)
class Win:
    seat: int
    kind: WinKind
    birthday: Birthday
    spelling: Spelling
    cards: tuple[Card, ...]
    """The complete hand. For a Direct, the card that was fed comes last."""


@dataclass(frozen=True, slots=True)
class Options:
    target: int = option(15, (5, 10, 15))
    hand: int = house_rule(5, 4, 6, 7)
    jokers: int = house_rule(2, 0)
    stack_twos: int = house_rule(1, 0)
    play_drawn: int = house_rule(0, 1)
    open_all: int = house_rule(0, 1)
    agari_each: int = house_rule(0, 1)

    @property
    def deck(self) -> tuple[Card, ...]:
        return DECK if self.jokers else _WITHOUT_JOKERS


@dataclass(frozen=True)
class Match:
    """What lasts from round to round. A tuple that describes the players has an item a seat."""

    seed: str
    birthdays: tuple[tuple[Birthday, ...], ...]
    given: tuple[int, ...]
    taken: tuple[int, ...]
    round: int = 1
    stalemates: int = 0
    """How many rounds in a row have ended with nobody declaring."""
    revealed: tuple[tuple[int, Birthday], ...] = ()
    """Each birthday that a claim in an earlier round has shown, with its owner's seat."""


@dataclass(frozen=True)
class State:
    options: Options
    match: Match
    hands: tuple[tuple[Card, ...], ...]
    stock: tuple[Card, ...]
    """The draw pile, next card first."""
    pile: tuple[Card, ...]
    """Top card last."""
    turn: int
    """The seat on turn. While claims are being asked about, the seat that moved last."""
    holders: tuple[bool, ...]
    """Whether each seat holds an Agari that it has not given up."""
    phase: Phase = Phase.TURN
    latest: Latest = Latest.DEAL
    direction: int = CLOCKWISE
    call: Call | None = None
    penalty: int = 0
    open_seats: tuple[int, ...] = ()
    moves: int = 0
    asking: tuple[int, ...] = ()
    """The seats still to be asked about a claim, in order."""
    early: tuple[int, ...] = ()
    """The seats that declared while someone else was being asked, in order."""
    wins: tuple[Win, ...] = ()
    """The declaration, then each Kaeshi."""
    drawn: Card | None = None
    """Under a house rule, the card that the seat on turn has drawn and must play or keep."""

    @property
    def seats(self) -> int:
        return len(self.hands)

    @property
    def top(self) -> Card:
        return self.pile[-1]

    def after(self, seat: int) -> int:
        return (seat + self.direction) % len(self.hands)
