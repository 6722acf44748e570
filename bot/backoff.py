"""How long to wait before trying again after a failure. Everything that retries uses this."""

FIRST = 6
"""Seconds. Keep it above 5, or tests wait for each retry in real time while SimCord settles."""
LONGEST = 60
"""Seconds. Retries never stop, because nothing else may ask for the same work for hours."""


class Backoff:
    """Gives a wait that doubles with each failure in a row, up to a limit."""

    def __init__(self, *, first: float | None = None, longest: float | None = None) -> None:
        """Pass `first` or `longest` only with a reason to differ from the rest of the bot."""
        self._first, self._longest = first, longest
        self._wait: float = 0
        self.failures = 0
        """How many attempts in a row have failed."""

    def failed(self) -> float:
        """Count a failure, and give the seconds to wait before the next attempt."""
        self.failures += 1
        self._wait = min(2 * self._wait or self._first or FIRST, self._longest or LONGEST)
        return self._wait

    def reset(self) -> None:
        self._wait = self.failures = 0
