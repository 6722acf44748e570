"""Store the moves of each match that has ended as one compressed record."""

import bz2
import logging
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import pairwise
from time import monotonic

import msgspec
import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

log = logging.getLogger("bot.storage.upgrade")

_MATCHES_A_PAGE = 500
_SECONDS_BETWEEN_REPORTS = 5
_EPOCH = datetime.fromisoformat("1970-01-01")  # stored times are UTC, with no offset

_matches = sa.table("matches", sa.column("id", sa.BigInteger), sa.column("ended_at"))
_moves = sa.table(
    "moves",
    sa.column("match_id", sa.BigInteger),
    *map(sa.column, ("number", "seat", "mover", "events")),
    sa.column("made_at", sa.DateTime),
)
_HAS_ENDED = _matches.c.ended_at.is_not(None)
_MOVES_OF_A_MATCH = (
    sa.select(_moves.c.seat, _moves.c.mover, sa.cast(_moves.c.events, sa.Text), _moves.c.made_at)
    .where(_moves.c.match_id == sa.bindparam("match_id"))
    .order_by(_moves.c.number)
)


def upgrade() -> None:
    match = sa.ForeignKey("matches.id")
    packed_moves = op.create_table(
        "packed_moves",
        sa.Column("match_id", sa.BigInteger, match, primary_key=True, autoincrement=False),
        sa.Column("record", sa.LargeBinary, nullable=False),
    )
    connection, reported_at = op.get_bind(), monotonic()
    total = connection.scalar(sa.select(sa.func.count()).select_from(_matches).where(_HAS_ENDED))
    for done, match_id in enumerate(_ended_matches(connection), start=1):
        row = {"match_id": match_id, "record": _record(connection, match_id)}
        connection.execute(packed_moves.insert(), row)
        if done in (1, total) or monotonic() - reported_at >= _SECONDS_BETWEEN_REPORTS:
            log.info("Compressed the moves of %s of %s matches", f"{done:,}", f"{total:,}")
            reported_at = monotonic()
    if total:
        log.info("Deleting the uncompressed moves")
        _keep_only_running_matches_moves(connection)


def _ended_matches(connection: sa.Connection) -> Iterator[int]:
    first_page = sa.select(_matches.c.id).where(_HAS_ENDED).order_by("id").limit(_MATCHES_A_PAGE)
    page = first_page
    while ids := connection.scalars(page).all():
        yield from ids
        page = first_page.where(_matches.c.id > ids[-1])


def _record(connection: sa.Connection, match_id: int) -> bytes:
    moves = connection.execute(_MOVES_OF_A_MATCH, {"match_id": match_id}).all()
    seats, movers, events, times = zip(*moves, strict=True) if moves else ((),) * 4
    record = {
        "seats": seats,
        "movers": movers,
        "events": [msgspec.json.decode(text) for text in events],
        "gaps": [(b - a) // timedelta(microseconds=1) for a, b in pairwise((_EPOCH, *times))],
    }
    return bz2.compress(msgspec.json.encode(record), compresslevel=2)


def _keep_only_running_matches_moves(connection: sa.Connection) -> None:
    """Emptying the table is quicker than deleting most of it, and PostgreSQL frees the space."""
    op.execute(
        "CREATE TABLE running_moves AS SELECT * FROM moves "
        "WHERE match_id IN (SELECT id FROM matches WHERE ended_at IS NULL)"
    )
    op.execute("DELETE FROM moves" if connection.dialect.name == "sqlite" else "TRUNCATE moves")
    op.execute("INSERT INTO moves SELECT * FROM running_moves")
    op.drop_table("running_moves")
