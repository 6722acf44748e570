"""Keep each player's review of a match, and the birthdays that it needs."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    match = sa.ForeignKey("matches.id")
    op.create_table(
        "reviews",
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("match_id", sa.BigInteger, match, primary_key=True, index=True),
        sa.Column("birthdays", sa.JSON, nullable=False),
        sa.Column("expires_at", sa.DateTime, index=True),
        sa.Column("findings", sa.JSON),
    )
