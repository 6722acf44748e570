"""`kinotoyon simulate`."""

import argparse
import json
import os
import sys
from collections.abc import Generator
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from tqdm import tqdm

from bot.computer.levels import Level
from bot.computer.workers import WorkerPool
from bot.rosters.stand_ins import STAND_INS
from bot.rules import GAMES
from bot.rules.contract import Birthday
from bot.simulation.match import Plan, SimulatedMatch, play_match
from bot.simulation.summary import Summary

MOST_MATCHES = 10_000_000
_BATCH = 1000
"""Matches handed to the pool at a time, so that memory does not grow with the run."""
_OPTIONS = {
    name: game for game in GAMES.values() for name in game.options if name not in game.house_rules
}
_FIGURES = "figures"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", choices=GAMES)
    parser.add_argument(
        "--players",
        type=_levels,
        metavar="LEVELS",
        help="a level for each player, such as hard,normal,easy (default: all normal)",
    )
    parser.add_argument(
        "--matches", type=partial(_number, MOST_MATCHES), default=100, help="(default: 100)"
    )
    parser.add_argument("--seed", default="0", help="any text; it decides every match (default: 0)")
    for name, game in _OPTIONS.items():
        default, allowed = game.options[name]
        about = f"for {game.name} (default: {default})"
        parser.add_argument(f"--{name}", type=int, choices=allowed, help=about)
    house_rules = "; ".join(f"{g.name}: {', '.join(g.house_rules)}" for g in GAMES.values())
    parser.add_argument(
        "--rule",
        type=_rule,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help=f"a house rule; repeat it for more ({house_rules})",
    )
    parser.add_argument(
        "--theme",
        metavar="FILE",
        help=f"deal the birthdays from a file's list, or with '{_FIGURES}' from the built-in one",
    )
    parser.add_argument(
        "--jobs",
        type=partial(_number, 1024),
        default=_cores(),
        help="how many processes play (default: one a core)",
    )
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.add_argument(
        "--record", type=Path, metavar="FILE", help="write the match records, one a line"
    )


def run(arguments: argparse.Namespace) -> int:
    try:
        plan = _plan(arguments)
    except ValueError as mistake:
        print(mistake, file=sys.stderr)
        return 2
    summary = Summary(plan)
    try:
        with ExitStack() as stack:
            records = arguments.record and stack.enter_context(arguments.record.open("wb"))
            matches = stack.enter_context(closing(_play(plan, arguments.matches, arguments.jobs)))
            # With disable=None there is no bar unless standard error is a terminal.
            for played in tqdm(
                matches, total=arguments.matches, unit="match", leave=False, disable=None
            ):
                summary.add(played)
                if records:
                    records.write(_record(plan, played) + b"\n")
    except OSError as error:
        print(f"The simulation stopped: {error}.", file=sys.stderr)
        return 1
    except BrokenProcessPool:
        print("The simulation stopped: one of its processes was killed.", file=sys.stderr)
        return 1
    print(json.dumps(summary.figures()) if arguments.json else summary.text())
    return 0


def _plan(arguments: argparse.Namespace) -> Plan:
    game = GAMES[arguments.game]
    levels = arguments.players or (Level.NORMAL,) * game.usual_seats
    if len(levels) not in game.seats:
        fewest, most = game.seats[0], game.seats[-1]
        seats = f"exactly {most}" if fewest == most else f"{fewest} to {most}"
        raise ValueError(f"{game.name} is for {seats} players, but --players names {len(levels)}.")
    chosen = {name: value for name in _OPTIONS if (value := getattr(arguments, name)) is not None}
    for name in chosen:
        if name not in game.options:
            raise ValueError(f"--{name} is for {_OPTIONS[name].name}, not {game.name}.")
    for name, value in arguments.rule:
        if name not in game.house_rules:
            known = ", ".join(game.house_rules)
            raise ValueError(f"{game.name} has no house rule {name}. It has {known}.")
        if chosen.setdefault(name, value) != value:
            raise ValueError(f"--rule gives {name} two values.")
    if arguments.theme and not game.birthdays_needed:
        raise ValueError(f"{game.name} has no birthdays, so it takes no --theme.")
    theme = _theme(arguments.theme, game.birthdays_needed) if arguments.theme else ()
    options = game.stated_options(chosen)
    return Plan(game.name, levels, options, arguments.seed, bool(arguments.record), theme)


def _theme(name: str, fewest: int) -> tuple[Birthday, ...]:
    if name == _FIGURES:
        return STAND_INS
    # The file readers take a second to load, which only a run with a file should wait for.
    from bot.rosters.faults import Refused
    from bot.rosters.reading.outcome import outcome
    from bot.rosters.reading.sources import read_file

    try:
        birthdays = outcome(read_file(name, Path(name).read_bytes())).birthdays
    except OSError as error:
        raise ValueError(f"{name} could not be read: {error.strerror}.") from None
    except Refused as refusal:
        raise ValueError(f"{name} could not be read: {refusal.reason.replace('_', ' ')}.") from None
    if len(birthdays) < fewest:
        raise ValueError(f"A theme needs {fewest} birthdays, and {name} has {len(birthdays)}.")
    return tuple(birthdays)


def _play(plan: Plan, matches: int, jobs: int) -> Generator[SimulatedMatch, None, None]:
    """The matches in order, however many processes play them."""
    play, jobs = partial(play_match, plan), min(jobs, matches)
    if jobs == 1:
        yield from map(play, range(matches))
        return
    pool = WorkerPool(jobs)
    try:
        for first in range(0, matches, _BATCH):
            yield from pool.map(play, range(first, min(first + _BATCH, matches)))
    finally:
        pool.end()


def _record(plan: Plan, played: SimulatedMatch) -> bytes:
    # Importing the league loads SQLAlchemy, which only a run with --record should wait for.
    from bot.league.record import encode, match_record
    from bot.league.results import Player

    seated = [Player(level=plan.levels[player].value) for player in played.players]
    return encode(
        match_record(
            game=plan.game,
            options=plan.options,
            players=seated,
            events=played.events,
            scores=played.scores,
        )
    )


def _levels(text: str) -> tuple[Level, ...]:
    try:
        return tuple(Level(name.strip().lower()) for name in text.split(","))
    except ValueError:
        levels = ", ".join(Level)
        raise argparse.ArgumentTypeError(f"each player is one of {levels}") from None


def _rule(text: str) -> tuple[str, int]:
    name, _, value = text.partition("=")
    if not value.strip().isdecimal():
        raise argparse.ArgumentTypeError("write a rule as NAME=VALUE, such as hand=7")
    return name.strip(), int(value)


def _number(most: int, text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= most):
        raise argparse.ArgumentTypeError(f"give a whole number from 1 to {most:,}")
    return int(text)


def _cores() -> int:
    """The cores that this process may use, which in a container may be fewer than there are."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
