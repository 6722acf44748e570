"""Store who wants to be pinged for games, and when a server was welcomed."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.add_column("servers", sa.Column("welcomed_at", sa.DateTime))
    server = sa.ForeignKey("servers.guild_id")
    op.create_table(
        "game_pings",
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("guild_id", sa.BigInteger, server, primary_key=True, index=True),
        sa.Column("is_on", sa.Boolean, nullable=False),
        sa.Column("called_at", sa.DateTime),
    )
