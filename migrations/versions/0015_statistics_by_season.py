"""Keep statistics by season, so that a void recounts only its own season.

The stored totals cannot be split, so the new rows are counted from the matches.
"""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, permutations
from time import monotonic
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

log = logging.getLogger("bot.storage.upgrade")

_MATCHES_A_PAGE = 500
_SECONDS_BETWEEN_REPORTS = 5
_EXCUSED = ("removed", "not_taken")

_matches = sa.table(
    "matches",
    *(sa.column(name, sa.BigInteger) for name in ("id", "guild_id", "theme_id")),
    *(sa.column(name, sa.Integer) for name in ("number", "season")),
    sa.column("game"),
    sa.column("voided", sa.Boolean),
)
_seats = sa.table(
    "seats",
    sa.column("match_id", sa.BigInteger),
    *map(sa.column, ("seat", "user_id", "place", "forfeit_reason")),
)
_rounds = sa.table(
    "rounds",
    sa.column("match_id", sa.BigInteger),
    *(sa.column(name, sa.JSON) for name in ("points", "tallies", "won_with")),
)
_COUNTS = _matches.c.season.is_not(None) & ~_matches.c.voided

Rows = Sequence[Any]


def upgrade() -> None:
    connection, tables, reported_at = op.get_bind(), _replace_tables(), monotonic()
    total = connection.scalar(sa.select(sa.func.count()).select_from(_matches).where(_COUNTS))
    season = _Season(None)
    for done, (match, seats, rounds) in enumerate(_counted_matches(connection), start=1):
        if season.key != (match.guild_id, match.season):
            season.store(connection, *tables)
            season = _Season((match.guild_id, match.season))
        season.add(match, seats, rounds)
        if done in (1, total) or monotonic() - reported_at >= _SECONDS_BETWEEN_REPORTS:
            log.info("Counted the statistics of %s of %s matches", f"{done:,}", f"{total:,}")
            reported_at = monotonic()
    season.store(connection, *tables)
    # A recount that was under way begins again, or it would add matches to these rows twice.
    op.execute("UPDATE recounts SET last_number = NULL WHERE figures = 'statistics'")


def _replace_tables() -> list[sa.Table]:
    columns: dict[str, list[sa.Column[Any]]] = {
        "careers": [
            sa.Column("places", sa.JSON, nullable=False),
            *_numbers("opening_streak", "streak", "best_streak", "rounds"),
            sa.Column("best_round", sa.Integer),
            sa.Column("tallies", sa.JSON, nullable=False),
        ],
        "rivalries": _numbers("ahead", "tied", "behind"),
        "character_wins": [
            sa.Column("name", sa.String, primary_key=True),
            sa.Column("month", sa.Integer, primary_key=True),
            sa.Column("day", sa.Integer, primary_key=True),
            sa.Column("stand_in", sa.Boolean, primary_key=True),
            *_numbers("wins"),
        ],
    }
    tables = []
    for name, own_columns in columns.items():
        op.drop_table(name)
        rival = (
            [sa.Column("rival_id", sa.BigInteger, primary_key=True)] if name == "rivalries" else []
        )
        key: tuple[sa.Column[Any], ...] = (
            sa.Column("user_id", sa.BigInteger, primary_key=True),
            sa.Column(
                "guild_id", sa.BigInteger, sa.ForeignKey("servers.guild_id"), primary_key=True
            ),
            *rival,
            sa.Column("season", sa.Integer, primary_key=True),
            sa.Column("game", sa.String, primary_key=True),
        )
        tables.append(op.create_table(name, *key, *own_columns))
        op.create_index(f"ix_{name}_guild_id_season", name, ["guild_id", "season"])
    return tables


def _numbers(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.Integer, nullable=False) for name in names]


def _counted_matches(connection: sa.Connection) -> Iterator[tuple[Any, Rows, Rows]]:
    """Each match with its seats and rounds, server by server, in the order in which they ended."""
    order = (_matches.c.guild_id, _matches.c.number)
    page = first_page = sa.select(_matches).where(_COUNTS).order_by(*order).limit(_MATCHES_A_PAGE)
    while matches := connection.execute(page).all():
        ids = [match.id for match in matches]
        seats, rounds = _by_match(connection, _seats, ids), _by_match(connection, _rounds, ids)
        yield from ((match, seats[match.id], rounds[match.id]) for match in matches)
        page = first_page.where(sa.tuple_(*order) > (matches[-1].guild_id, matches[-1].number))


def _by_match(connection: sa.Connection, table: sa.TableClause, ids: list[int]) -> dict[int, Rows]:
    found: dict[int, Any] = defaultdict(list)
    for row in connection.execute(sa.select(table).where(table.c.match_id.in_(ids))):
        found[row.match_id].append(row)
    return found


class _Season:
    """One server's statistics for one season. Only one season is in memory at a time."""

    def __init__(self, key: tuple[int, int] | None) -> None:
        self.key = key
        self._careers: dict[tuple[Any, ...], dict[str, Any]] = {}
        self._rivalries: dict[tuple[Any, ...], list[int]] = defaultdict(lambda: [0, 0, 0])
        self._character_wins: Counter[tuple[Any, ...]] = Counter()

    def add(self, match: Any, seats: Rows, rounds: Rows) -> None:
        humans = [s for s in seats if s.user_id is not None and s.forfeit_reason not in _EXCUSED]
        where = (match.guild_id, match.season, match.game)
        for seat in humans:
            key = (seat.user_id, *where)
            career = self._careers.setdefault(key, _empty_career())
            _add_place(career, seat.place)
            for scored in rounds:
                _add_round(career, scored.points[seat.seat], scored.tallies[seat.seat])
                if (won := scored.won_with[seat.seat]) and match.theme_id is None:
                    character = (won["name"], won["month"], won["day"], won.get("stand_in", False))
                    self._character_wins[*key, *character] += 1
        for seat, rival in permutations(humans, 2):
            column = 0 if seat.place < rival.place else 1 if seat.place == rival.place else 2
            pair = (seat.user_id, match.guild_id, rival.user_id)
            self._rivalries[*pair, match.season, match.game][column] += 1

    def store(
        self, connection: sa.Connection, careers: sa.Table, rivalries: sa.Table, wins: sa.Table
    ) -> None:
        for table, values in (
            (careers, ((*key, *one.values()) for key, one in self._careers.items())),
            (rivalries, ((*key, *counts) for key, counts in self._rivalries.items())),
            (wins, ((*key, count) for key, count in self._character_wins.items())),
        ):
            names = table.columns.keys()
            while page := [dict(zip(names, row, strict=True)) for row in islice(values, 2000)]:
                connection.execute(table.insert(), page)


def _empty_career() -> dict[str, Any]:
    """In the order of the table's columns."""
    counts = dict.fromkeys(("opening_streak", "streak", "best_streak", "rounds"), 0)
    return {"places": [], **counts, "best_round": None, "tallies": Counter()}


def _add_place(career: dict[str, Any], place: int) -> None:
    places = career["places"]
    if place == 1 and career["opening_streak"] == sum(places):
        career["opening_streak"] += 1
    places += [0] * (place - len(places))
    places[place - 1] += 1
    career["streak"] = career["streak"] + 1 if place == 1 else 0
    career["best_streak"] = max(career["best_streak"], career["streak"])


def _add_round(career: dict[str, Any], points: int, tallies: dict[str, int]) -> None:
    career["rounds"] += 1
    career["tallies"].update(tallies)
    if career["best_round"] is None or points > career["best_round"]:
        career["best_round"] = points
