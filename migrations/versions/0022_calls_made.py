"""Store when a member last called players to a lobby."""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.add_column("game_pings", sa.Column("made_call_at", sa.DateTime))
