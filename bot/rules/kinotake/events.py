"""What can happen in Kinotake. Cards put down together are listed bottom first."""

from dataclasses import dataclass

from bot.rules.contract import Event
from bot.rules.kinotake.cards import Card, Side


@dataclass(frozen=True, slots=True)
class Dealt(Event):
    kind = "dealt"
    hands: tuple[tuple[Card, ...], ...]
    leftovers: tuple[Card, ...]

    def part_of(self, seat: int) -> object:
        return {"hand": self.hands[seat]}


@dataclass(frozen=True, slots=True)
class RoundBegan(Event):
    kind, public = "round_began", True
    round: int
    starter: int
    bonus: Card


@dataclass(frozen=True, slots=True)
class Declared(Event):
    kind, public, begins_move = "declared", True, True
    seat: int
    side: Side


@dataclass(frozen=True, slots=True)
class PlayedSet(Event):
    kind, public, begins_move = "played_set", True, True
    seat: int
    cards: tuple[Card, ...]
    count: int


@dataclass(frozen=True, slots=True)
class PlayedSuginoko(Event):
    kind, public, begins_move = "played_suginoko", True, True
    seat: int
    card: Card
    companions: tuple[Card, ...]
    count: int


@dataclass(frozen=True, slots=True)
class Discarded(Event):
    kind, public, begins_move = "discarded", True, True
    seat: int
    card: Card
    count: int


@dataclass(frozen=True, slots=True)
class Reversed(Event):
    kind, public = "reversed", True


@dataclass(frozen=True, slots=True)
class BannerFlipped(Event):
    """A Suginoko flipped a banner. The flip that comes with a burst is part of `Burst`."""

    kind, public = "banner_flipped", True
    seat: int
    banner: Side


@dataclass(frozen=True, slots=True)
class Burst(Event):
    kind, public = "burst", True
    seat: int
    over: int
    banner: Side


@dataclass(frozen=True, slots=True)
class Paid(Event):
    kind, public, begins_move = "paid", True, True
    seat: int
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class BecameWinner(Event):
    kind, public = "became_winner", True
    seat: int


@dataclass(frozen=True, slots=True)
class Gave(Event):
    kind, public, begins_move = "gave", True, True
    seat: int
    to: int
    count: int


@dataclass(frozen=True, slots=True)
class Received(Event):
    kind = "received"
    seat: int
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Ceasefire(Event):
    kind, public = "ceasefire", True
    ender: int
    points: tuple[int, ...]


EVENT_TYPES = (
    Dealt,
    RoundBegan,
    Declared,
    PlayedSet,
    PlayedSuginoko,
    Discarded,
    Reversed,
    BannerFlipped,
    Burst,
    Paid,
    BecameWinner,
    Gave,
    Received,
    Ceasefire,
)
