"""Store what Undo, Share and Edit need, instead of reading it back from their messages."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    theme = sa.ForeignKey("themes.id", ondelete="CASCADE")
    op.create_table(
        "button_data",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("user_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("theme_id", sa.BigInteger, theme, index=True),
        sa.Column("expires_at", sa.DateTime, index=True),
        sa.Column("data", sa.JSON, nullable=False),
        sqlite_autoincrement=True,
    )
