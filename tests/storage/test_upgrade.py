import asyncio
import runpy
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import Column, MetaData, Table, text

from bot.storage import schema
from bot.storage.address import address
from bot.storage.database import Database, StorageError
from bot.storage.engines import Use, transaction
from bot.storage.models import Base
from bot.storage.models.base import UtcTime
from bot.storage.upgrade import upgrade
from tests.support.databases import add_tip, tips

NEWEST = schema.versions()[-1]
NEXT = f"{int(NEWEST) + 1:04}"


@pytest.fixture
def migrations(tmp_path, monkeypatch):
    """A copy of the migrations that a test can add to. Backups land in the same folder."""
    folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
    monkeypatch.setattr(schema, "MIGRATIONS", folder)
    monkeypatch.chdir(tmp_path)
    return folder / "versions"


def release(migrations, *statements):
    lines = [f"revision, down_revision = {NEXT!r}, {NEWEST!r}", "from alembic import op"]
    lines += ["def upgrade():", *(f"    op.execute({statement!r})" for statement in statements)]
    (migrations / "next.py").write_text("\n".join(lines))
    schema._versions_in.cache_clear()


async def version(url):
    async with transaction(address(url), Use.INSPECT) as connection:
        return await connection.run_sync(schema.stored_version)


async def test_the_models_and_the_migrations_agree(database):
    def differences(connection):
        context = MigrationContext.configure(connection, opts={"compare_server_default": True})
        return compare_metadata(context, Base.metadata)

    async with transaction(database.address, Use.INSPECT) as connection:
        assert await connection.run_sync(differences) == []


async def test_an_upgrade_backs_up_first(database, database_url, migrations, tmp_path):
    await add_tip(database, "old")
    release(migrations, "UPDATE tips_seen SET tip = 'new'")
    await upgrade(database.address)
    assert (await version(database_url), await tips(database)) == (NEXT, ["new"])
    backup = tmp_path / f"kinotoyon.db.schema-{NEWEST}.backup"
    with closing(sqlite3.connect(backup)) as connection:
        stored = connection.execute("SELECT version_num, tip FROM alembic_version, tips_seen")
        assert stored.fetchall() == [(NEWEST, "old")]


async def test_without_its_backup_there_is_no_upgrade(database, database_url, migrations, tmp_path):
    (tmp_path / f"kinotoyon.db.schema-{NEWEST}.backup").mkdir()
    release(migrations, "DELETE FROM tips_seen")
    with pytest.raises(StorageError, match="needs a backup"):
        await upgrade(database.address)
    assert await version(database_url) == NEWEST


async def test_a_migration_that_fails_half_way_changes_nothing(database, database_url, migrations):
    await add_tip(database, "kept")
    release(migrations, "DROP TABLE tips_seen", "DROP TABLE no_such_table")
    with pytest.raises(StorageError):
        await upgrade(database.address)
    assert (await version(database_url), await tips(database)) == (NEWEST, ["kept"])


async def test_a_migration_may_not_orphan_a_row(sqlite, migrations):
    release(
        migrations,
        "CREATE TABLE notes (table_id BIGINT REFERENCES open_tables (id))",
        "INSERT INTO notes VALUES (1)",
    )
    with pytest.raises(StorageError, match="notes"):
        await upgrade(sqlite.address)


async def test_a_newer_releases_database_is_refused(database):
    async with database.write() as session:
        await session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(StorageError, match="newer release"):
        await upgrade(database.address)


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("CREATE TABLE alembic_version AS SELECT '9999' AS version_num", "newer release"),
        ("CREATE TABLE invoices (total)", "another program"),
    ],
)
async def test_a_file_that_is_refused_is_not_touched(file, script, reason):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)
    before = file.read_bytes()
    with pytest.raises(StorageError, match=reason):
        await Database(f"sqlite:///{file}").opened().__aenter__()
    assert file.read_bytes() == before


async def test_a_file_that_is_largely_free_is_shrunk_at_the_next_start(file):
    await upgrade(address(f"sqlite:///{file}"))
    size = file.stat().st_size
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(f"CREATE TABLE old AS SELECT zeroblob({size}); DROP TABLE old")
    assert file.stat().st_size > 1.5 * size
    await upgrade(address(f"sqlite:///{file}"))
    assert file.stat().st_size <= size


async def test_a_new_database_needs_no_backup(sqlite, file):
    assert not list(file.parent.glob("*backup*"))


async def test_those_who_start_together_migrate_once(postgres_url):
    await asyncio.gather(*(upgrade(address(postgres_url)) for _ in range(4)))
    assert await version(postgres_url) == NEWEST


async def test_a_drafted_migration_brings_the_schema_to_the_models(migrations, monkeypatch, file):
    changed = MetaData(naming_convention=Base.metadata.naming_convention)
    for table in Base.metadata.tables.values():
        table.to_metadata(changed)
    Table("visits", changed, Column("at", UtcTime, primary_key=True))
    monkeypatch.setattr(Base, "metadata", changed)
    script = runpy.run_path(Path(__file__).parents[2] / "scripts/new_migration.py")
    script["draft"]("Count visits")
    assert "sa.DateTime()" in (migrations / f"{NEXT}_count_visits.py").read_text()
    schema._versions_in.cache_clear()
    await upgrade(address(f"sqlite:///{file}"))
    with closing(sqlite3.connect(file)) as connection:
        assert connection.execute("SELECT at FROM visits").fetchall() == []
