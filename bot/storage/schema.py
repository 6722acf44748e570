"""The schema's version, and Alembic's migrations between versions."""

from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect

from bot.storage.errors import StorageError
from bot.storage.models import Base

_IN_WHEEL = Path(__file__).parent / "migrations"
MIGRATIONS = _IN_WHEEL if _IN_WHEEL.is_dir() else Path(__file__).parents[2] / "migrations"


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def versions() -> tuple[str, ...]:
    """The versions that this release knows, oldest first."""
    return _versions_in(MIGRATIONS)


@cache
def _versions_in(folder: Path) -> tuple[str, ...]:
    return tuple(script.revision for script in ScriptDirectory(folder).walk_revisions())[::-1]


def stored_version(connection: Connection) -> str | None:
    """A database's schema version, or None for a new database.

    Raises `StorageError` if the database belongs to another program or to a newer release.
    """
    version = MigrationContext.configure(connection).get_current_revision()
    tables = set(inspect(connection).get_table_names()) - {"alembic_version"}
    if tables and not tables & Base.metadata.tables.keys() and version not in versions():
        raise StorageError("it holds another program's tables, so give Kinotoyon one of its own")
    if version and version not in versions():
        raise StorageError(
            f"its schema ({version}) is from a newer release than this one ({versions()[-1]}), "
            "so upgrade Kinotoyon or restore a backup"
        )
    return version


def migrate(connection: Connection, version: str) -> None:
    command.upgrade(alembic_config(connection), version)
    # SQLite migrates with foreign keys off, so they are checked afterwards.
    if connection.dialect.name == "sqlite":
        orphan = connection.exec_driver_sql("PRAGMA foreign_key_check").first()
        if orphan:
            raise StorageError(f"schema {version} would leave a row of {orphan[0]} orphaned")
