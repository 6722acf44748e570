"""What can happen in Toyon. A declined claim is not an event: it must leave no trace."""

from dataclasses import dataclass, replace
from typing import Self

from bot.rules.contract import Event
from bot.rules.toyon.cards import Call, Card
from bot.rules.toyon.state import Win


@dataclass(frozen=True, slots=True)
class Dealt(Event):
    kind = "dealt"
    hands: tuple[tuple[Card, ...], ...]
    stock: tuple[Card, ...]

    def part_of(self, seat: int) -> object:
        return {"hand": self.hands[seat]}


@dataclass(frozen=True, slots=True)
class RoundBegan(Event):
    kind, public = "round_began", True
    round: int
    starter: int
    top: Card


@dataclass(frozen=True, slots=True)
class Played(Event):
    kind, public, begins_move = "played", True, True
    seat: int
    card: Card
    call: Call | None


@dataclass(frozen=True, slots=True)
class Drew(Event):
    kind, public, begins_move = "drew", True, True
    seat: int
    count: int


@dataclass(frozen=True, slots=True)
class Received(Event):
    kind = "received"
    seat: int
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Reshuffled(Event):
    kind, public, begins_move = "reshuffled", True, True


@dataclass(frozen=True, slots=True)
class Skipped(Event):
    kind, public = "skipped", True
    seat: int


@dataclass(frozen=True, slots=True)
class Reversed(Event):
    kind, public = "reversed", True


@dataclass(frozen=True, slots=True)
class Opened(Event):
    kind, public = "opened", True
    seat: int


@dataclass(frozen=True, slots=True)
class Claimed(Event):
    kind, public, begins_move = "claimed", True, True
    has_names = True
    win: Win

    def part_of(self, seat: int) -> object:
        return self if self.win.seat == seat else None

    def redacted(self, seat: int) -> Self:
        """Keep the date: the cards spell it anyway, and a record cannot be checked without it."""
        nameless = self.win.birthday.without_name()
        return (
            replace(self, win=replace(self.win, birthday=nameless)) if self.part_of(seat) else self
        )


@dataclass(frozen=True, slots=True)
class Scored(Event):
    kind, public = "scored", True
    given: tuple[int, ...]
    taken: tuple[int, ...]


EVENT_TYPES = (
    Dealt,
    RoundBegan,
    Played,
    Drew,
    Received,
    Reshuffled,
    Skipped,
    Reversed,
    Opened,
    Claimed,
    Scored,
)
