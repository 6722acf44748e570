"""Add tournaments."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    server = sa.ForeignKey("servers.guild_id")
    op.create_table(
        "tournaments",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("guild_id", sa.BigInteger, server, nullable=False, index=True),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("was_public", sa.Boolean, nullable=False),
        sa.Column("game", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("organiser_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("ended_at", sa.DateTime),
        sa.Column("snapshot", sa.LargeBinary, nullable=False),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("message_slot", sa.Integer),
        sa.Column("is_announced", sa.Boolean, nullable=False, server_default=sa.false()),
    )
    tournament = sa.ForeignKey("tournaments.id", ondelete="CASCADE")
    op.create_table(
        "entrants",
        sa.Column("tournament_id", sa.BigInteger, tournament, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("user_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("entry", sa.String, nullable=False),
        sa.Column("score", sa.Double, nullable=False),
        sa.Column("points", sa.Integer, nullable=False),
        sa.Column("trophy", sa.Integer),
    )
