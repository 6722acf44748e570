"""Store the edge that a seat's birthday list gave it. Earlier matches have none."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("seats", sa.Column("edge", sa.Double))
