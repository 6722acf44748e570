"""The table that someone has asked for, in a form that a button can carry."""

from typing import NamedTuple

from bot.computer.levels import Level
from bot.discord_ui.kit.router import Outdated
from bot.tables.table import Clock, Terms

Parts = tuple[str, str, str, str, int]
"""Game, options, level, clock and computers."""


class Wanted(NamedTuple):
    terms: Terms
    computers: int
    at_once: bool = False
    """Whether to deal without waiting in a lobby."""

    @property
    def parts(self) -> Parts:
        # The two flags go with the options, since released buttons have exactly these five parts.
        terms, flags = self.terms, {"casual": not self.terms.rated, "now": self.at_once}
        options = terms.options | {name: 1 for name, is_set in flags.items() if is_set}
        written = ",".join(f"{name}={value}" for name, value in options.items())
        return terms.game, written, terms.level, terms.clock, self.computers

    @classmethod
    def read(cls, game: str, written: str, level: str, clock: str, computers: int) -> "Wanted":
        try:
            pairs = (option.split("=") for option in written.split(","))
            options = {name: int(value) for name, value in pairs}
            casual, at_once = options.pop("casual", 0), options.pop("now", 0)
            terms = Terms(game, options, Level(level), Clock(clock), rated=not casual)
        except ValueError:
            raise Outdated from None
        return cls(terms, computers, bool(at_once))
