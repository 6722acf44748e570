"""Number each write of an open table."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column(
        "open_tables", sa.Column("revision", sa.Integer(), nullable=False, server_default="0")
    )
