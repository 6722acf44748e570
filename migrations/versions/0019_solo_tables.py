"""Store solo tables, whose matches belong to no server and no channel."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    with op.batch_alter_table("matches") as matches:
        matches.alter_column("guild_id", nullable=True)
        matches.alter_column("channel_id", nullable=True)
    op.create_table(
        "solo_tables",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("game", sa.String, nullable=False),
        sa.Column("slot", sa.String, nullable=False),
        sa.Column("snapshot", sa.LargeBinary, nullable=False),
        sa.Column("hand", sa.LargeBinary, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("expires_at", sa.DateTime, nullable=False, index=True),
        sa.UniqueConstraint("user_id", "game", "slot"),
    )
