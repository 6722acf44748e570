"""Note a match's pace, and why a seat was placed last."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("matches", sa.Column("pace", sa.String))
    op.add_column("seats", sa.Column("forfeit_reason", sa.String))
