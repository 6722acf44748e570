"""How much one move gains over another, and whether that is more than the rollouts' noise."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

CLEAR = 2.5
"""In standard errors. Two equal moves differ by this much, one way, once in 160 trials."""
PRIOR_GUESSES = 2
"""A few guesses can agree by chance, so the game's usual spread counts as this many more."""


@dataclass
class Gain:
    spread: float
    guesses: int = 0
    total: float = 0
    squares: float = 0

    def add(self, points: Sequence[float], against: Sequence[float]) -> "Gain":
        """Both are by guess."""
        for one, other in zip(points, against, strict=True):
            self.guesses += 1
            self.total += one - other
            self.squares += (one - other) ** 2
        return self

    @property
    def mean(self) -> float:
        return self.total / self.guesses

    @property
    def error(self) -> float:
        """The mean's standard error."""
        scatter = self.squares - self.total * self.mean + PRIOR_GUESSES * self.spread**2
        return sqrt(scatter / (self.guesses - 1 + PRIOR_GUESSES) / self.guesses)

    def is_clearly(self, least: float) -> bool:
        """Whether it is at least this much, and too far from nothing to be noise."""
        return self.mean >= max(least, CLEAR * self.error)
