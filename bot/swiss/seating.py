"""How many tables the next stage has, and who sits with whom."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, permutations
from random import Random
from typing import NamedTuple

# One repeated opponent costs more than any number of repeated computers, and one repeated computer
# costs more than any distance between a player's table and the table that their standing gives.
_MEETING_AGAIN = 10**9
_COMPUTER_AGAIN = 10**6
_MOST_SWAPS = 400
"""Ends the search when some repeats cannot be avoided."""
_CHANCE_OF_ANY_SWAP = 0.1
"""Always taking the best swap can go round in a circle, so some swaps are random."""


class TableSizes(NamedTuple):
    fewest: int
    usual: int
    most: int

    @classmethod
    def around(cls, usual: int, allowed: range) -> "TableSizes":
        """Allow tables with one seat more or less than usual, if the game allows those sizes."""
        return cls(max(usual - 1, allowed[0]), usual, min(usual + 1, allowed[-1]))

    def split(self, players: int) -> list[int]:
        """The number of players at each table: as even as can be, and the largest first."""
        nearest_to_usual = (players + self.usual // 2) // self.usual
        tables = max(nearest_to_usual, -(-players // self.most))
        each, extra = divmod(players, tables)
        return [each + (table < extra) for table in range(tables)]

    def computers(self, players: int) -> int:
        """How many computers a table of this many players needs to reach the smallest size."""
        return max(0, self.fewest - players)


class Seating(NamedTuple):
    players: tuple[int, ...]
    computers: int


def seat(
    ranked: Sequence[int], sizes: TableSizes, earlier: Sequence[Seating], chance: Random
) -> list[Seating]:
    """Seat the players, who are given in order of standing. The top table comes first.

    The first stage is a random draw. Later stages avoid, in this order: opponents meeting again,
    a player meeting a computer again, and a player sitting far from their place in the standings.
    """
    order = ranked if earlier else chance.sample(ranked, len(ranked))
    search = _Search(order, sizes, earlier)
    search.avoid_repeats(chance)
    search.follow_standings()
    return [
        Seating(tuple(chance.sample(table, len(table))), sizes.computers(len(table)))
        for table in search.tables
    ]


class _Search:
    """Starts from the tables that the standings alone would give, and swaps players."""

    def __init__(self, order: Sequence[int], sizes: TableSizes, earlier: Sequence[Seating]) -> None:
        players = iter(order)
        self.tables = [[next(players) for _ in range(size)] for size in sizes.split(len(order))]
        self._has_computer = [sizes.computers(len(table)) > 0 for table in self.tables]
        self._home = {player: n for n, table in enumerate(self.tables) for player in table}
        self._at = dict(self._home)
        self._met = Counter(pair for table in earlier for pair in permutations(table.players, 2))
        self._computers_met = Counter(p for t in earlier if t.computers for p in t.players)

    def avoid_repeats(self, chance: Random) -> None:
        """Swap players who have a repeat, even for the worse, and keep the best seating seen."""
        cost, least, best = 0, 0, [list(table) for table in self.tables]
        for _ in range(_MOST_SWAPS if len(self.tables) > 1 else 0):
            repeating = [p for p, at in self._at.items() if self._cost(p, at) >= _COMPUTER_AGAIN]
            if not repeating:
                break
            player = chance.choice(repeating)
            others = [other for other, at in self._at.items() if at != self._at[player]]
            chance.shuffle(others)
            if chance.random() < _CHANCE_OF_ANY_SWAP:
                others = others[:1]
            other = min(others, key=lambda other: self._change(player, other))
            cost += self._change(player, other)
            self._swap(player, other)
            if cost < least:
                least, best = cost, [list(table) for table in self.tables]
        self.tables = best
        self._at = {player: n for n, table in enumerate(best) for player in table}

    def follow_standings(self) -> None:
        """Make swaps that lower the cost, until no swap does."""
        has_gained = True
        while has_gained:
            has_gained = False
            for one, other in combinations(self._home, 2):
                if self._at[one] != self._at[other] and self._change(one, other) < 0:
                    self._swap(one, other)
                    has_gained = True

    def _cost(self, player: int, table: int, instead_of: int | None = None) -> int:
        met = sum(self._met.get((player, p), 0) for p in self.tables[table] if p != instead_of)
        computers = self._computers_met[player] if self._has_computer[table] else 0
        distance = table - self._home[player]
        return met * _MEETING_AGAIN + computers * _COMPUTER_AGAIN + distance * distance

    def _change(self, one: int, other: int) -> int:
        here, there = self._at[one], self._at[other]
        after = self._cost(one, there, other) + self._cost(other, here, one)
        return after - self._cost(one, here) - self._cost(other, there)

    def _swap(self, one: int, other: int) -> None:
        here, there = self.tables[self._at[one]], self.tables[self._at[other]]
        here[here.index(one)], there[there.index(other)] = other, one
        self._at[one], self._at[other] = self._at[other], self._at[one]
