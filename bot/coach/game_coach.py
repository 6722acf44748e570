"""What a game must supply for its matches to be reviewed."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic, NamedTuple

from bot.rules.contract import ActionT, Birthday, Event, StateT, ViewT


class LoggedMove(NamedTuple):
    seat: int | None
    """None for a deal."""
    events: tuple[Event, ...]
    by_player: bool = False
    by_time_out: bool = False


class MatchLog(NamedTuple):
    """A match as one of its players may have it reviewed."""

    game: str
    options: Mapping[str, int]
    seats: int
    moves: Sequence[LoggedMove]
    seat: int
    birthdays: tuple[Birthday, ...] = ()
    """That seat's own. Nobody else's are kept."""


@dataclass(frozen=True)
class GameCoach(Generic[StateT, ActionT, ViewT]):
    """Only `choices` is given the log. The rest see what the seat saw, and guesses."""

    action_types: tuple[type[ActionT], ...]
    choices: Callable[[MatchLog], Iterator[tuple[int, ViewT, ActionT]]]
    """Each move of the seat: its place in the log, the view before it, and the action."""
    rated_moves: Callable[[ViewT], Sequence[tuple[float, ActionT]]]
    """Hard's opinion of the moves that could be best. Any other only wastes something."""
    usual: Callable[[ViewT], ActionT]
    """What Suggest would do."""
    standard_form: Callable[[ActionT], ActionT]
    """The same for any two actions that are the same move."""
    gist: Callable[[ActionT], object]
    """The same for two moves that differ only in a detail, such as an 8's call."""

    guesser: Callable[[ViewT, Sequence[Event]], Callable[[Random], StateT]]
    """Makes states that would give this view, after the round's public events so far."""
    play_out: Callable[[StateT, int, ActionT], Sequence[StateT]]
    """The guess, then the state after a seat's action and after every move to the round's end."""
    play_out_quickly: Callable[[StateT, int, ActionT], Sequence[StateT]]
    """The same with rougher play, which is good enough to choose what to look into."""
    points: Callable[[Sequence[StateT], int], float]
    """How well such a rollout left the seat. Only differences between moves mean anything."""
    measure: Callable[[Sequence[StateT], int], Mapping[str, float]]
    """What happened in it, by the reasons that a review can give."""
    weights: Mapping[str, float]
    """For each reason, about how many points one unit of its measure costs."""

    least_cost: float
    """In points. Anything less is not worth a player's attention, however certain it is."""
    spread: float
    """About the standard deviation of the difference between two moves in one guess."""
    first_guesses: int
    """How many guesses every decision is tried in."""
    verdict_guesses: int
