"""Count the changes to a theme's dates, so that a lobby notices one that keeps the size."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.add_column("themes", sa.Column("revision", sa.Integer, nullable=False, server_default="0"))
