"""Add qualifying, casual matches, moderation and resumable jobs, and recount running seasons."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def _flag(name: str, default: bool) -> sa.Column[Any]:
    value = sa.true() if default else sa.false()
    return sa.Column(name, sa.Boolean, nullable=False, server_default=value)


def _list(name: str) -> sa.Column[Any]:
    return sa.Column(name, sa.JSON, nullable=False, server_default="[]")


def _key(name: str, kind: type[Any]) -> sa.Column[Any]:
    return sa.Column(name, kind, primary_key=True, autoincrement=False)


def _guild(**more: Any) -> sa.Column[Any]:
    server = sa.ForeignKey("servers.guild_id")
    return sa.Column("guild_id", sa.BigInteger, server, nullable=False, **more)


def upgrade() -> None:
    _add_columns()
    _add_tables()
    op.execute(
        """
        INSERT INTO members (user_id, guild_id, name)
        SELECT user_id, guild_id, name FROM (
            SELECT user_id, guild_id, name, row_number() OVER (
                PARTITION BY user_id, guild_id ORDER BY started_at DESC, id DESC
            ) AS age
            FROM seats JOIN matches ON id = match_id WHERE user_id > 0 AND name IS NOT NULL
        ) AS names WHERE age = 1
        """
    )
    op.execute("UPDATE seasons SET has_old_ranking = true WHERE stage != 'open'")
    op.execute(
        """
        INSERT INTO recounts (guild_id, figures, first_season)
        SELECT guild_id, 'standings', number FROM seasons WHERE stage = 'open' AND matches > 0
        """
    )


def _add_columns() -> None:
    op.add_column("servers", _flag("suggest_when_rated", True))
    op.add_column("servers", _list("table_channel_ids"))
    op.add_column("servers", sa.Column("announcement_channel_id", sa.BigInteger))
    op.add_column("servers", sa.Column("champion_role_id", sa.BigInteger))
    op.add_column("servers", _flag("champions_changed", False))
    op.add_column("seasons", _flag("has_old_ranking", False))
    op.add_column("seasons", sa.Column("announced_in", sa.BigInteger))
    op.add_column("matches", sa.Column("parent_id", sa.BigInteger))
    op.add_column("matches", _flag("was_public", False))
    op.add_column("matches", _flag("rated", True))
    op.add_column("matches", _flag("voided", False))
    with op.batch_alter_table("standings") as standings:
        standings.drop_index("ix_standings_in_order")
        standings.drop_column("name")
        standings.add_column(_flag("qualified", True))
        standings.add_column(_list("opponents"))
        standings.add_column(
            sa.Column("opponents_lacking", sa.Integer, nullable=False, server_default="0")
        )
    # Those defaults only fill the rows that exist: Alembic cannot compare them on PostgreSQL.
    for table, column in (("servers", "table_channel_ids"), ("standings", "opponents")):
        with op.batch_alter_table(table) as batch:
            batch.alter_column(column, server_default=None)
    op.create_index(
        "ix_standings_in_order",
        "standings",
        ["guild_id", "season", "game", "board", "qualified", "merit", "points", "user_id"],
    )


def _add_tables() -> None:
    op.create_table(
        "members",
        _key("user_id", sa.BigInteger),
        _guild(primary_key=True, index=True),
        sa.Column("name", sa.String),
        _flag("names_hidden", False),
        sa.Column("role_id", sa.BigInteger),
    )
    op.create_table(
        "exclusions",
        _key("user_id", sa.BigInteger),
        _guild(primary_key=True, index=True),
        _key("first_season", sa.Integer),
        sa.Column("last_season", sa.Integer),
    )
    op.create_table(
        "mod_log",
        _key("id", sa.BigInteger),
        _guild(index=True),
        sa.Column("made_at", sa.DateTime, nullable=False),
        sa.Column("moderator_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("action", sa.String, nullable=False),
        sa.Column("user_id", sa.BigInteger, index=True),
        sa.Column("detail", sa.String),
    )
    op.create_table(
        "recounts",
        _guild(primary_key=True),
        _key("figures", sa.String),
        sa.Column("first_season", sa.Integer, nullable=False),
        sa.Column("last_number", sa.Integer),
    )
    op.create_table(
        "erasures",
        _key("user_id", sa.BigInteger),
        sa.Column("last_match_id", sa.BigInteger, nullable=False),
        sa.Column("last_guild_id", sa.BigInteger, nullable=False),
    )
