"""INSERT … ON CONFLICT, which SQLite and PostgreSQL share but SQLAlchemy offers by dialect."""

from collections import Counter
from collections.abc import Mapping

from sqlalchemy import inspect
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncSession

from bot.storage.models import Base


def insert(session: AsyncSession, model: type[Base]) -> sqlite.Insert | postgresql.Insert:
    is_sqlite = session.get_bind().dialect.name == "sqlite"
    return sqlite.insert(model) if is_sqlite else postgresql.insert(model)


async def add_counts(
    session: AsyncSession, model: type[Base], counts: Mapping[tuple[object, ...], Counter[str]]
) -> None:
    """Add to a table that holds only counts, by primary key and then by column."""
    if not counts:
        return
    columns = inspect(model).columns
    keys = [column.name for column in columns if column.primary_key]
    counted = [column for column in columns if not column.primary_key]
    statement = insert(session, model)
    sums = {column.name: column + statement.excluded[column.name] for column in counted}
    rows = [
        dict(zip(keys, key, strict=True)) | {column.name: more[column.name] for column in counted}
        for key, more in counts.items()
    ]
    await session.execute(statement.on_conflict_do_update(index_elements=keys, set_=sums), rows)
