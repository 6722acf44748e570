"""The files of matches that the trainers wrote, and what those matches must cover."""

import gzip
import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tests.training.kinotake import KinotakeReplay
from tests.training.replay import Disagreement
from tests.training.toyon import ToyonReplay

COMMITTED = Path(__file__).parents[2] / "training"
REPLAYS = {replay.rules.name: replay for replay in (KinotakeReplay, ToyonReplay)}
USUAL = "the default options at the usual table"


class Match(NamedTuple):
    game: str
    seats: int
    options: dict[str, int]
    lines: list[bytes]


def path_of(folder, game):
    return Path(folder) / f"{game}.matches.jsonl.gz"


def read(folder, game):
    matches = []
    for line in gzip.decompress(path_of(folder, game).read_bytes()).splitlines(keepends=True):
        if line.startswith(b'{"line":"match"'):
            first = json.loads(line)
            matches.append(Match(game, first["seats"], first["options"], []))
        matches[-1].lines.append(line)
    return matches


def situations_needed(game):
    replay = REPLAYS[game]
    return {
        USUAL,
        *(f"{seats} seats" for seats in replay.rules.seats),
        *(f"the event {event.kind}" for event in replay.rules.event_types),
        *replay.situations,
    } - {"the event dealt", "the event round_began"}


def situations_in(match, wanted):
    """Replay the match, and return those of the wanted situations that came up in it."""
    replay = REPLAYS[match.game]
    moves = replay(match).run()
    found = {f"{match.seats} seats"}
    found |= {f"the event {event.kind}" for move in moves for event in move.events}
    if (match.seats, replay.rules.defaults | match.options) == (
        replay.rules.usual_seats,
        replay.rules.defaults,
    ):
        found.add(USUAL)
    for name in wanted & replay.situations.keys():
        if any(map(replay.situations[name], moves)):
            found.add(name)
    return found & wanted


def choices(game):
    """Each option with each of its values but the default."""
    options = REPLAYS[game].rules.options.items()
    return [(name, n) for name, option in options for n in option.allowed if n != option.default]


def depends_on(match, name, value):
    """Whether the match was played with this value, and could not have been with the default."""
    replay = REPLAYS[match.game]
    if match.options.get(name) != value:
        return False
    with suppress(Disagreement):
        replay(match, **{name: replay.rules.defaults[name]}).run()
        return False
    return True
