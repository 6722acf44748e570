"""What every game promises to tables, computer players and the conformance suite."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

StateT = TypeVar("StateT")
ActionT = TypeVar("ActionT")
ViewT = TypeVar("ViewT")


class Refusal(Exception):
    """An action that the rules do not allow. Each mistake has its own subclass."""


class NotYourTurn(Refusal):
    """Nothing is being asked of this seat."""


class WrongQuestion(Refusal):
    """The seat is being asked, but for another kind of action."""


class NotInHand(Refusal):
    """The action names a card that the seat does not hold, or names one twice."""


class Event:
    """Something that happened. Events are history: they never go through the rules again."""

    __slots__ = ()

    kind: ClassVar[str]
    """The name under which the event is stored. It is part of the match record's format."""

    public: ClassVar[bool] = False
    """Whether everyone at the table saw it. An event is secret unless it says otherwise."""


class Step(NamedTuple, Generic[StateT]):
    state: StateT
    events: tuple[Event, ...] = ()


@dataclass(frozen=True, slots=True)
class Birthday:
    name: str
    month: int
    day: int
    stand_in: bool = False
    """Whether this is a built-in historical figure rather than the player's own entry."""


@dataclass(frozen=True, slots=True)
class Setup:
    seats: int
    seed: str
    """Decides every shuffle, so it is as secret as all the hands together."""
    options: Mapping[str, int]
    birthdays: tuple[tuple[Birthday, ...], ...] = ()
    """One list a seat, for a game that needs them."""


class Option(NamedTuple):
    default: int
    allowed: Sequence[int]


class Question(NamedTuple):
    """The one decision that play is waiting for."""

    seat: int
    is_claim: bool = False
    """A claim asks "do you take this win?". Any other question is a turn, or part of one."""
    is_secret: bool = False
    """Nobody else may learn who is being asked, or until when."""


@dataclass(frozen=True, slots=True)
class Pick(Generic[ActionT]):
    """A choice of cards with too many combinations to list, such as "6 of these"."""

    cards: tuple[Any, ...]
    fewest: int
    most: int
    actions: Callable[[tuple[Any, ...]], Sequence[ActionT]]
    """The legal actions that use exactly the chosen cards."""


class Legal(NamedTuple, Generic[ActionT]):
    actions: Sequence[ActionT] = ()
    pick: Pick[ActionT] | None = None


@dataclass(frozen=True, slots=True)
class RoundScore:
    """A finished round, in terms that need no knowledge of the game. Tuples are by seat."""

    points: tuple[int, ...]
    ending: str
    turns: int
    tallies: tuple[dict[str, int], ...]
    """Named counts that add up over rounds, such as bursts or Directs. Zeros are left out."""
    won_with: tuple[Birthday | None, ...]
    """The birthday with which the seat scored, in a game that has them."""


@dataclass(frozen=True)
class Rules(Generic[StateT, ActionT, ViewT]):
    """One game. States are immutable plain dataclasses, so they can be stored as they are.

    A state is either in a round, when `question` says whose decision is awaited, or after one,
    when `score` gives its result. After a round, `deal` goes on unless the match `is_over`.
    """

    name: str
    seats: range
    usual_seats: int
    """The size of table that a lone player gets."""
    options: Mapping[str, Option]
    length_option: str
    """The option that makes a match longer or shorter."""
    birthdays_needed: int

    state_type: type[StateT]
    event_types: tuple[type[Event], ...]

    start: Callable[[Setup], Step[StateT]]
    """Deal the first round."""
    question: Callable[[StateT], Question | None]
    legal: Callable[[StateT, int], Legal[ActionT]]
    """What a seat may do now. A seat that is not being asked may have optional actions."""
    apply: Callable[[StateT, int, ActionT], Step[StateT]]
    """Act for a seat, or raise a `Refusal`."""
    view: Callable[[StateT, int | None], ViewT]
    """All that a seat, or with None a spectator, knows. Only views leave the table."""
    score: Callable[[StateT], RoundScore | None]
    is_over: Callable[[StateT], bool]
    deal: Callable[[StateT], Step[StateT]]
    """Deal the next round."""

    @property
    def defaults(self) -> dict[str, int]:
        return {name: option.default for name, option in self.options.items()}

    def check(self, setup: Setup) -> None:
        """Raise ValueError unless this game can be played as set up."""
        if setup.seats not in self.seats:
            raise ValueError(f"{self.name} is not for {setup.seats} players")
        self.check_options(setup.options)
        if self.birthdays_needed and len(setup.birthdays) != setup.seats:
            raise ValueError("every seat needs a list of birthdays")

    def check_options(self, options: Mapping[str, int]) -> None:
        for name, option in self.options.items():
            if options.get(name) not in option.allowed:
                raise ValueError(f"{name} must be one of {list(option.allowed)}")
        if unknown := options.keys() - self.options.keys():
            raise ValueError(f"{self.name} has no option {min(unknown)}")


def places(totals: Sequence[int]) -> tuple[int, ...]:
    """Each seat's place, from 1. The highest total wins, and ties share the place."""
    return tuple(1 + sum(other > total for other in totals) for total in totals)
