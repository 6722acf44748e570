"""What every game promises to tables, computer players and the conformance suite."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import reduce
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

StateT = TypeVar("StateT")
ActionT = TypeVar("ActionT")
ViewT = TypeVar("ViewT")

_HOUSE = "house rule"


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

    begins_move: ClassVar[bool] = False
    """Whether this event starts a new step of a replay. Its consequences join that step."""

    has_names: ClassVar[bool] = False
    """Whether the event holds a name from a birthday list, which `redacted` can remove."""

    def part_of(self, seat: int) -> object:
        """The part of this event that belongs in one player's data export, or None.

        By default that is the whole event, if its `seat` is that player's.
        """
        return self if getattr(self, "seat", None) == seat else None

    def redacted(self, seat: int) -> Self:
        return self


def redacted(event: Event, seats: Iterable[int]) -> Event:
    """The event without any name from these seats' lists."""
    for seat in seats:
        event = event.redacted(seat)
    return event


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

    def without_name(self) -> "Birthday":
        return Birthday("", self.month, self.day)


@dataclass(frozen=True, slots=True)
class Setup:
    seats: int
    seed: str
    """The seed decides every shuffle, so it is as secret as all the hands together."""
    options: Mapping[str, int]
    birthdays: tuple[tuple[Birthday, ...], ...] = ()
    """A birthday list for each seat, if the game uses birthdays."""


class Option(NamedTuple):
    default: int
    allowed: Sequence[int]


def option(default: int, allowed: Sequence[int]) -> int:
    """A field of a game's `Options`. A match stored before the field existed gets the default."""
    return field(default=default, metadata={Option: Option(default, allowed)})


def house_rule(default: int, *others: int) -> int:
    """An option that changes the rules.

    Buttons encode house rules and their values by position, so add a new rule or value at the end.
    """
    return field(
        default=default, metadata={Option: Option(default, (default, *others)), _HOUSE: True}
    )


def house_rules_of(kind: type[Any]) -> tuple[str, ...]:
    return tuple(one.name for one in fields(kind) if _HOUSE in one.metadata)


def options_of(kind: type[Any]) -> dict[str, Option]:
    return {one.name: one.metadata[Option] for one in fields(kind)}


class Question(NamedTuple):
    """The one decision that play is waiting for."""

    seat: int
    is_claim: bool = False
    """A claim asks whether the seat takes a win. Any other question is a turn, or part of a turn.
    """
    is_secret: bool = False
    """If set, no other player may learn who is being asked, or what the deadline is."""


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
    """Everything that a seat knows, or for None a spectator. Only views leave the table."""
    score: Callable[[StateT], RoundScore | None]
    is_over: Callable[[StateT], bool]
    deal: Callable[[StateT], Step[StateT]]
    """Deal the next round."""

    options_type: Callable[..., Any]
    """The game's frozen `Options`, which its states and views carry as `options`."""
    empty_position: Any
    position_after: Callable[[Any, Any], Any]
    """What lies on the table, with every hand face up, after one more event of a round."""
    redacted: Callable[[StateT, int], StateT]
    """The state with the names removed from one seat's birthday list. Play is not affected."""
    house_rules: tuple[str, ...]
    """The options that change the rules, and not just the size of the match."""
    is_finishing_turn: Callable[[StateT], bool]
    """Whether the question is the second half of a turn, such as keeping a card just drawn."""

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
        self.read_options(options)

    def read_options(self, chosen: Mapping[str, int]) -> Any:
        """The game's `Options`, with defaults for those not chosen, or a ValueError."""
        for name, value in chosen.items():
            if name not in self.options:
                raise ValueError(f"{self.name} has no option {name}")
            if value not in self.options[name].allowed:
                raise ValueError(f"{name} must be one of {list(self.options[name].allowed)}")
        return self.options_type(**chosen)

    def changed_rules(self, chosen: Mapping[str, int]) -> dict[str, int]:
        """The house rules among these options that differ from the default."""
        named = (name for name in self.house_rules if name in chosen)
        return {name: chosen[name] for name in named if chosen[name] != self.options[name].default}

    def stated_options(self, chosen: Mapping[str, int]) -> dict[str, int]:
        """The options to store and show: every ordinary option, and the changed house rules."""
        self.check_options(chosen)
        usual = {
            name: n
            for name, n in (self.defaults | dict(chosen)).items()
            if name not in self.house_rules
        }
        return usual | self.changed_rules(chosen)

    def positions(self, events: Sequence[Event]) -> list[Step[Any]]:
        """The steps of a round's replay: the deal and each move, with the position after it."""
        moves: list[list[Event]] = [[]]
        for event in events:
            if event.begins_move:
                moves.append([])
            moves[-1].append(event)
        position, steps = self.empty_position, []
        for move in moves:
            position = reduce(self.position_after, move, position)
            steps.append(Step(position, tuple(move)))
        return steps


def places(totals: Sequence[int]) -> tuple[int, ...]:
    """Each seat's place, from 1. The highest total wins, and ties share the place."""
    return tuple(1 + sum(other > total for other in totals) for total in totals)
