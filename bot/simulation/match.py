"""One simulated match, played through the same rules and players as a live table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from time import process_time
from typing import Any, NamedTuple

from bot.computer import players
from bot.computer.levels import Level
from bot.rosters.theme_deal import deal_theme
from bot.rules import GAMES
from bot.rules.contract import Birthday, Event, RoundScore, Setup
from bot.rules.shuffle import shuffled
from bot.rules.toyon.spelling import DATES


@dataclass(frozen=True, slots=True)
class Plan:
    game: str
    levels: tuple[Level, ...]
    """Each player's level. Players move round by one seat with each match."""
    options: Mapping[str, int]
    seed: str
    keeps_events: bool = False
    theme: tuple[Birthday, ...] = ()
    """The birthdays to deal from. If it is empty, each seat gets random birthdays."""


@dataclass(frozen=True, slots=True)
class SimulatedMatch:
    """One simulated match. `players` gives the number of the player in each seat."""

    players: tuple[int, ...]
    scores: tuple[RoundScore, ...]
    events: tuple[Event, ...]
    longest_thought: float
    """The most CPU time that any one move took, in seconds."""


class Contestant(NamedTuple):
    """A way of playing. Each function takes a view and a seed, as in `bot.computer.players`."""

    choose: Callable[[Any, str], Any]
    declares_now: Callable[[Any, str], Any | None]


def computer(game: str, level: Level) -> Contestant:
    return Contestant(
        partial(players.choose, game, level), partial(players.declares_now, game, level)
    )


def play_match(
    plan: Plan,
    number: int,
    own_lists: Sequence[tuple[Birthday, ...]] = (),
    contestants: Sequence[Contestant] = (),
) -> SimulatedMatch:
    """Play one match. The arguments decide everything, so matches can be played in any order.

    `first_list` replaces the first player's birthdays. `contestants`, one for each player, replace
    the plan's levels.
    """
    rules, seats, seed = GAMES[plan.game], len(plan.levels), f"{plan.seed}/{number}"
    seated = tuple((seat - number) % seats for seat in range(seats))
    contestants = contestants or [computer(plan.game, level) for level in plan.levels]
    by_seat = [contestants[player] for player in seated]
    if own_lists:
        lists = tuple(own_lists[player] for player in seated)
    elif plan.theme:
        lists = deal_theme(plan.theme, seats, seed)
    else:
        lists = tuple(_birthdays(rules.birthdays_needed, seed, seat) for seat in range(seats))
    state, dealt = rules.start(Setup(seats, seed, plan.options, lists))
    events, scores, longest = list(dealt), [], 0.0
    for move in count():
        if score := rules.score(state):
            scores.append(score)
            if rules.is_over(state):
                break
            state, happened = rules.deal(state)
        else:
            began = process_time()
            seat, action = _next_move(plan.game, by_seat, state, f"{seed}/move {move}")
            longest = max(longest, process_time() - began)
            state, happened = rules.apply(state, seat, action)
        events += happened
    return SimulatedMatch(
        seated, tuple(scores), tuple(events) if plan.keeps_events else (), longest
    )


def _next_move(game: str, by_seat: list[Contestant], state: Any, seed: str) -> tuple[int, Any]:
    """An out-of-turn declaration if anyone wants to make one, or else the awaited answer."""
    rules = GAMES[game]
    question = rules.question(state)
    assert question, "a round with no score is waiting for someone"
    for seat, contestant in enumerate(by_seat):
        has_a_choice = seat != question.seat and rules.legal(state, seat).actions
        if has_a_choice and (act := contestant.declares_now(rules.view(state, seat), seed)):
            return seat, act
    seat = question.seat
    return seat, by_seat[seat].choose(rules.view(state, seat), seed)


def _birthdays(needed: int, seed: str, seat: int) -> tuple[Birthday, ...]:
    dates = shuffled(DATES, seed, f"birthdays {seat}")[:needed] if needed else ()
    return tuple(Birthday(f"{month}/{day}", month, day) for month, day in dates)
