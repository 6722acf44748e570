"""How many tables a stage has, and how many sit at each."""

from typing import NamedTuple


class TableSizes(NamedTuple):
    fewest: int
    usual: int
    most: int

    @classmethod
    def around(cls, usual: int, allowed: range) -> "TableSizes":
        """A seat more or less than usual, where the game allows that."""
        return cls(max(usual - 1, allowed[0]), usual, min(usual + 1, allowed[-1]))

    def split(self, players: int) -> list[int]:
        """The number of players at each table: as even as can be, and the largest first."""
        nearest_to_usual = (players + self.usual // 2) // self.usual
        tables = max(nearest_to_usual, -(-players // self.most))
        each, extra = divmod(players, tables)
        return [each + (table < extra) for table in range(tables)]

    def computers(self, players: int) -> int:
        """How many it takes to make up a table of this many players."""
        return max(0, self.fewest - players)
