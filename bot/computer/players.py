"""Every game's computer players. The same view and seed always give the same move."""

from collections.abc import Callable
from random import Random
from typing import Any

from bot.computer.kinotake import easy as kinotake_easy
from bot.computer.kinotake import hard as kinotake_hard
from bot.computer.kinotake import normal as kinotake_normal
from bot.computer.levels import Level
from bot.computer.toyon import easy as toyon_easy
from bot.computer.toyon import hard as toyon_hard
from bot.computer.toyon import normal as toyon_normal

Player = Callable[[Any, Random], Any]

_WHEN_ASKED: dict[tuple[str, Level], Player] = {
    ("kinotake", Level.EASY): kinotake_easy.choose,
    ("kinotake", Level.NORMAL): lambda view, _: kinotake_normal.choose(view),
    ("kinotake", Level.HARD): kinotake_hard.choose,
    ("toyon", Level.EASY): toyon_easy.choose,
    ("toyon", Level.NORMAL): lambda view, _: toyon_normal.choose(view),
    ("toyon", Level.HARD): lambda view, _: toyon_hard.choose(view),
}
_OUT_OF_TURN: dict[tuple[str, Level], Player] = {
    ("toyon", Level.EASY): lambda view, _: toyon_easy.declares_now(view),
    ("toyon", Level.NORMAL): lambda view, _: toyon_normal.declares_now(view),
    ("toyon", Level.HARD): lambda view, _: toyon_normal.declares_now(view),
}


def choose(game: str, level: Level, view: Any, seed: str) -> Any:
    """The action of a seat that is being asked.

    The hard level can take a tenth of a second, so on an event loop call it through `Thinker`.
    """
    return _WHEN_ASKED[game, level](view, Random(seed))


def suggest(game: str, view: Any, seed: str) -> Any:
    """What the normal player would do. It is quick, and always accepts a claim when asked."""
    return choose(game, Level.NORMAL, view, seed)


def declares_now(game: str, level: Level, view: Any, seed: str) -> Any | None:
    """A seat's out-of-turn action, such as an Agari, or None. This is quick at every level."""
    player = _OUT_OF_TURN.get((game, level))
    return player(view, Random(seed)) if player else None
