"""Move servers to a champion role that the bot makes, and rank boards as their podiums are."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    _retire_chosen_roles()
    _rank_medals_first()


def _retire_chosen_roles() -> None:
    """`members.role_id` still says who has the old role, so the bot will take it back."""
    is_on = sa.Column("has_champion_role", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("servers", is_on)
    op.add_column("servers", sa.Column("champion_role_after", sa.BigInteger))
    op.execute(
        """
        UPDATE servers
        SET has_champion_role = TRUE, champions_changed = TRUE, champion_role_id = NULL
        WHERE champion_role_id IS NOT NULL
        """
    )


def _rank_medals_first() -> None:
    may = sa.Column("may_have_a_medal", sa.Boolean, nullable=False, server_default=sa.true())
    op.add_column("standings", may)
    # Those who deleted their data during season n have the nth block of 2**40 ids below zero.
    op.execute(
        """
        UPDATE standings SET may_have_a_medal = FALSE
        WHERE (wins = 0 OR (user_id < 0 AND (-user_id - 1) / 1099511627776 = season))
        AND NOT EXISTS (
            SELECT 1 FROM seasons WHERE seasons.guild_id = standings.guild_id
            AND seasons.number = standings.season AND seasons.has_old_ranking
        )
        """
    )
    op.drop_index("ix_standings_in_order", "standings")
    board = ["guild_id", "season", "game", "board"]
    order = ["may_have_a_medal", "qualified", "merit", "points", "user_id"]
    op.create_index("ix_standings_in_order", "standings", board + order)
