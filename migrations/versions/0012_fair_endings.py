"""Keep a running tournament's theme, and who is barred from it. Past standings keep their order."""

import json
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "barred_users",
        _tournament_key(),
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False, index=True),
    )
    op.create_table(
        "kept_themes",
        _tournament_key(),
        sa.Column("theme_id", sa.BigInteger, nullable=False),
        sa.Column("author_id", sa.BigInteger, index=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("birthdays", sa.JSON, nullable=False),
    )
    _convert_snapshots()


def _tournament_key() -> sa.Column[int]:
    tournament = sa.ForeignKey("tournaments.id", ondelete="CASCADE")
    return sa.Column("tournament_id", sa.BigInteger, tournament, primary_key=True)


def _convert_snapshots() -> None:
    tournaments = sa.table(
        "tournaments", sa.column("id", sa.BigInteger), sa.column("snapshot", sa.LargeBinary)
    )
    connection, an_hour_ago = op.get_bind(), datetime.now(UTC) - timedelta(hours=1)
    for tournament_id, stored in connection.execute(sa.select(tournaments)).all():
        snapshot = json.loads(stored)
        starts_at = snapshot["starts_at"]
        if snapshot["stages"]:
            snapshot["has_old_tie_break"] = True
        elif starts_at and datetime.fromisoformat(starts_at) < an_hour_ago:
            # It is waiting for Start, and must not be taken for one whose start the bot missed.
            snapshot["seen_at"] = starts_at
        row = tournaments.update().where(tournaments.c.id == tournament_id)
        connection.execute(row.values(snapshot=json.dumps(snapshot).encode()))
