"""One simulated match, played through the same rules and players as a live table."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count
from time import process_time
from typing import Any

from bot.computer import players
from bot.computer.levels import Level
from bot.rosters.theme_deal import deal_theme
from bot.rules import GAMES
from bot.rules.contract import Birthday, Event, RoundScore, Setup
from bot.rules.seats import with_seat
from bot.rules.shuffle import shuffled
from bot.rules.toyon.spelling import DATES


@dataclass(frozen=True, slots=True)
class Plan:
    game: str
    levels: tuple[Level, ...]
    """By player. Players move on one seat with each match."""
    options: Mapping[str, int]
    seed: str
    keeps_events: bool = False
    theme: tuple[Birthday, ...] = ()
    """With none, each seat has random birthdays."""


@dataclass(frozen=True, slots=True)
class Played:
    """Tuples that describe players are by seat."""

    players: tuple[int, ...]
    scores: tuple[RoundScore, ...]
    events: tuple[Event, ...]
    longest_thought: float
    """The most CPU time that any one move took, in seconds."""


def play_match(plan: Plan, number: int, first_list: tuple[Birthday, ...] = ()) -> Played:
    """The arguments decide everything, so matches can be played in any order.

    `first_list` is for the first player, in place of the birthdays that they would be given.
    """
    rules, seats, seed = GAMES[plan.game], len(plan.levels), f"{plan.seed}/{number}"
    seated = tuple((seat - number) % seats for seat in range(seats))
    levels = [plan.levels[player] for player in seated]
    if plan.theme:
        lists = deal_theme(plan.theme, seats, seed)
    else:
        lists = tuple(_birthdays(rules.birthdays_needed, seed, seat) for seat in range(seats))
    if first_list:
        lists = with_seat(lists, seated.index(0), first_list)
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
            seat, action = _next_move(plan.game, levels, state, f"{seed}/move {move}")
            longest = max(longest, process_time() - began)
            state, happened = rules.apply(state, seat, action)
        events += happened
    return Played(seated, tuple(scores), tuple(events) if plan.keeps_events else (), longest)


def _next_move(game: str, levels: list[Level], state: Any, seed: str) -> tuple[int, Any]:
    """An out-of-turn declaration if anyone wants to make one, or else the awaited answer."""
    rules = GAMES[game]
    question = rules.question(state)
    assert question, "a round with no score is waiting for someone"
    for seat, level in enumerate(levels):
        has_a_choice = seat != question.seat and rules.legal(state, seat).actions
        if has_a_choice and (
            act := players.declares_now(game, level, rules.view(state, seat), seed)
        ):
            return seat, act
    seat = question.seat
    return seat, players.choose(game, levels[seat], rules.view(state, seat), seed)


def _birthdays(needed: int, seed: str, seat: int) -> tuple[Birthday, ...]:
    dates = shuffled(DATES, seed, f"birthdays {seat}")[:needed] if needed else ()
    return tuple(Birthday(f"{month}/{day}", month, day) for month, day in dates)
