"""What a table is worth to each of its players, and the standings that tables add up to."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from operator import add
from typing import NamedTuple


class Score(NamedTuple):
    share: Fraction = Fraction(0)
    points: int = 0
    """The game's own, which break ties."""
    forfeits: int = 0

    @property
    def merit(self) -> tuple[Fraction, int, int]:
        """Where points can be negative, staying away would otherwise beat playing and losing."""
        return self.share, -self.forfeits, self.points


def table_scores(points: Sequence[int], forfeits: Collection[int] = ()) -> list[Score]:
    """By seat: the share of the other seats that it beat, with ties as half.

    A forfeit beats nobody, not even another, or a table could agree to a draw by walking out. It
    keeps a loss of points but no gain, so that leaving never helps a tie-break.
    """

    def halves(seat: int, other: int) -> int:
        if other in forfeits or points[seat] > points[other]:
            return 2
        return int(points[seat] == points[other])

    seats = range(len(points))
    return [
        Score(points=min(points[seat], 0), forfeits=1)
        if seat in forfeits
        else Score(
            Fraction(sum(halves(seat, o) for o in seats if o != seat), 2 * (len(points) - 1)),
            points[seat],
        )
        for seat in seats
    ]


def standings(players: Iterable[int], tables: Iterable[Mapping[int, Score]]) -> dict[int, Score]:
    """Each player's total, the best first. Those who are level keep the order they were given."""
    totals = dict.fromkeys(players, Score())
    for table in tables:
        for player in table.keys() & totals.keys():
            totals[player] = Score(*map(add, totals[player], table[player]))
    return dict(sorted(totals.items(), key=lambda item: item[1].merit, reverse=True))
