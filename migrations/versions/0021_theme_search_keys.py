"""Store each theme entry's search key, so that the database can search all of a server's themes."""

import unicodedata

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"

_BATCH = 2000
_KANA_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}


def upgrade() -> None:
    column = sa.Column("search_key", sa.String, nullable=False, server_default="")
    op.add_column("theme_entries", column)
    entries = sa.table(
        "theme_entries", sa.column("id", sa.BigInteger), sa.column("name"), sa.column("search_key")
    )
    some = sa.select(entries.c.id, entries.c.name).order_by(entries.c.id).limit(_BATCH)
    fill = entries.update().where(entries.c.id == sa.bindparam("entry_id"))
    connection, last_id = op.get_bind(), -1
    while rows := connection.execute(some.where(entries.c.id > last_id)).all():
        keys = [{"entry_id": row.id, "search_key": _search_key(row.name)} for row in rows]
        connection.execute(fill, keys)
        last_id = rows[-1].id


def _search_key(text: str) -> str:
    """A copy of `bot.rosters.names.search_key` as it is at this schema version."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_KANA_TO_HIRAGANA)
    return "".join(char for char in letters if not (char.isspace() or "\u0300" <= char < "\u0370"))
