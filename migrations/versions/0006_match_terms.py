"""Store each match's level and clock, so that Rematch can name the match."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("matches", sa.Column("computer_level", sa.String(), nullable=True))
    op.add_column("matches", sa.Column("clock", sa.String(), nullable=True))
