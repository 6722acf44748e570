"""Add themes, and each server's standard rules."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_SERIAL = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.add_column(
        "servers", sa.Column("standard_rules", sa.JSON, nullable=False, server_default="{}")
    )
    op.add_column("servers", sa.Column("season_theme_id", sa.BigInteger))
    op.add_column(
        "servers",
        sa.Column("anyone_makes_themes", sa.Boolean, nullable=False, server_default=sa.true()),
    )
    # That default only fills the rows that exist: Alembic cannot compare it on PostgreSQL.
    with op.batch_alter_table("servers") as servers:
        servers.alter_column("standard_rules", server_default=None)
    op.add_column("matches", sa.Column("theme_id", sa.BigInteger))
    op.add_column("matches", sa.Column("theme_author_id", sa.BigInteger, index=True))
    op.add_column("import_previews", sa.Column("theme", sa.JSON))
    server = sa.ForeignKey("servers.guild_id")
    op.create_table(
        "themes",
        sa.Column("id", _SERIAL, primary_key=True),
        sa.Column("guild_id", sa.BigInteger, server, nullable=False, index=True),
        sa.Column("author_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sqlite_autoincrement=True,
    )
    theme = sa.ForeignKey("themes.id", ondelete="CASCADE")
    op.create_table(
        "theme_entries",
        sa.Column("id", _SERIAL, primary_key=True),
        sa.Column("theme_id", sa.BigInteger, theme, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("month", sa.SmallInteger, nullable=False),
        sa.Column("day", sa.SmallInteger, nullable=False),
        sa.UniqueConstraint("theme_id", "name", "month", "day"),
        sqlite_autoincrement=True,
    )
