"""Replaying a trainer's match through the bot's rules. Each game's module reads its own lines."""

import json
from itertools import count
from typing import Any, NamedTuple

from bot.rules.contract import Refusal, Setup
from bot.rules.shuffle import starter


class Disagreement(Exception):
    """The bot's rules did something other than what the trainer recorded."""


class Move(NamedTuple):
    before: Any
    action: Any
    after: Any
    events: tuple


def expect(ours, recorded):
    """Raise unless each of the bot's values equals the recorded value of the same name."""
    differences = [
        f"{name} is {value} for the bot and {recorded[name]} for the trainer"
        for name, value in ours.items()
        if value != recorded[name]
    ]
    if differences:
        raise Disagreement("; ".join(differences))


class Replay:
    """One match. A subclass has a method for each kind of line that its trainer writes.

    The two programs shuffle differently. So the bot deals each round itself, and once the shape of
    its deal has been compared, the trainer's cards take the place of its own.
    """

    rules: Any

    def __init__(self, match, **changed_options):
        self.lines = [json.loads(line) for line in match.lines]
        self.options = match.options | changed_options
        self.state = None
        self.moves = []

    def run(self):
        """Every move that was made, or a `Disagreement`."""
        for number, line in enumerate(self.lines[1:], 2):
            try:
                getattr(self, line["line"])(line)
            except (Disagreement, Refusal) as error:
                where = f"Line {number} of a match with {self.options}"
                raise Disagreement(f"{where}: {error!r}\n{json.dumps(line)}\n{self.cure}") from None
        if not self.rules.is_over(self.state):
            raise Disagreement(f"A match with {self.options} stops before its end")
        return self.moves

    @property
    def cure(self):
        return (
            f"If you changed a rule on purpose, change training/{self.rules.name}_rules.hpp too, "
            "and run scripts/check-trainers --renew."
        )

    def own_deal(self, line, birthdays=()):
        """The bot's deal of the next round, from a seed that has the trainer's first starter."""
        if self.state:
            state = self.rules.deal(self.state).state
        else:
            seats = self.lines[0]["seats"]
            seed = next(str(n) for n in count() if starter(seats, str(n), 1) == line["starter"])
            state = self.rules.start(Setup(seats, seed, self.options, birthdays)).state
        expect(
            {"starter": state.turn, "held": [len(hand) for hand in state.hands]},
            line | {"held": [len(hand) for hand in line["hands"]]},
        )
        return state

    def act(self, seat, action):
        after, events = self.rules.apply(self.state, seat, action)
        self.moves.append(Move(self.state, action, after, events))
        self.state = after

    def expect_score(self, line, totals_before, totals):
        score = self.rules.score(self.state)
        if score is None:
            raise Disagreement("the round is over only for the trainer")
        points = [new - old for new, old in zip(line["totals"], totals_before, strict=True)]
        ours = {
            "ending": score.ending,
            "points": list(score.points),
            "totals": list(totals),
            "is_over": self.rules.is_over(self.state),
        }
        expect(ours, line | {"points": points})
