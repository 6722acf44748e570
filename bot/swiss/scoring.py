"""What a table is worth to each of its players, and the standings that tables add up to."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from math import lcm
from operator import add
from typing import NamedTuple


class Score(NamedTuple):
    share: Fraction = Fraction(0)
    points: int = 0
    """The points scored in the game itself, which break ties."""
    forfeits: int = 0

    @property
    def merit(self) -> tuple[Fraction, int, int]:
        """Forfeits come before points, or staying away would beat playing and scoring below 0."""
        return self.share, -self.forfeits, self.points


def table_scores(points: Sequence[int], forfeits: Collection[int] = ()) -> list[Score]:
    """Each seat's score: the share of the other seats that it beat, with a tie as half.

    A forfeited seat scores 0 even against another forfeited seat, or a table could agree to a draw
    by walking out. It keeps negative points and loses positive points, so that leaving never
    helps in a tie-break.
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


def totals(players: Iterable[int], tables: Iterable[Mapping[int, Score]]) -> dict[int, Score]:
    summed = dict.fromkeys(players, Score())
    for table in tables:
        for player in table.keys() & summed.keys():
            summed[player] = Score(*map(add, summed[player], table[player]))
    return summed


def opponents_scores(tables: Sequence[Mapping[int, Score]]) -> dict[int, Fraction]:
    """Buchholz's tie-break: for each player, the mean total share of the people whom they met.

    A sum, instead of a mean, would favour players who sat at larger tables or met no computer.
    """
    # Shares are added as whole numbers, since every screen asks for this and fractions are slow.
    scale = lcm(*(score.share.denominator for table in tables for score in table.values()))
    won: Counter[int] = Counter()
    for table in tables:
        for player, score in table.items():
            won[player] += score.share.numerator * scale // score.share.denominator
    faced: Counter[int] = Counter()
    met: Counter[int] = Counter()
    for table in tables:
        whole_table = sum(won[player] for player in table)
        for player in table:
            faced[player] += whole_table - won[player]
            met[player] += len(table) - 1
    return {player: Fraction(faced[player], scale * n) for player, n in met.items() if n}


def standings(
    players: Iterable[int],
    tables: Iterable[Mapping[int, Score]],
    tie_break: Mapping[int, Fraction] | None = None,
) -> dict[int, Score]:
    """Each player's total, the best first. Tied players keep the order that they were given in."""
    summed, last = totals(players, tables), tie_break or {}
    order = sorted(summed, key=lambda one: (summed[one].merit, last.get(one, 0)), reverse=True)
    return {player: summed[player] for player in order}
