"""SQLite before 3.35 has no `RETURNING`, and would fail only later, in the middle of a job."""

import shutil
import sqlite3

import pytest

from bot.storage.address import SqliteFile, address
from bot.storage.copying import copy
from bot.storage.errors import StorageError
from bot.wiring import create_client
from tests.fixtures.make_database import DATABASES
from tests.support.loopback import TOKEN

SAMPLE = DATABASES / "1.0.0.db"
REFUSAL = "has SQLite 3.34.1 and Kinotoyon needs 3.35 or newer, so upgrade"


@pytest.fixture
def old_sqlite(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))


@pytest.mark.usefixtures("old_sqlite")
@pytest.mark.parametrize(
    "command",
    ["run", "demo", "backup saved.db", "copy-db kinotoyon.db new.db", "adopt-db", "rebuild"],
)
async def test_a_command_refuses_an_old_sqlite_and_touches_nothing(
    kinotoyon, loopback, tmp_path, command
):
    file = shutil.copy(SAMPLE, tmp_path / "kinotoyon.db")
    result = await kinotoyon(*command.split(), discord_token=TOKEN)
    assert result.sentence.startswith(f"Cannot use the database: this Python {REFUSAL}")
    assert (list(tmp_path.iterdir()), list(loopback.requests)) == ([file], [])
    assert file.read_bytes() == SAMPLE.read_bytes()


@pytest.mark.usefixtures("old_sqlite")
async def test_the_doctor_names_an_old_sqlite_before_there_is_a_database(kinotoyon):
    result = await kinotoyon("doctor", discord_token=TOKEN)
    (fix,) = [line for line in result.out.splitlines() if line.startswith("FIX")]
    assert (result.status, REFUSAL in fix) == (1, True)


def test_a_program_that_makes_its_own_client_is_refused_too(settings, old_sqlite):
    with pytest.raises(StorageError, match=REFUSAL):
        create_client(settings.model_copy(update={"database_url": "sqlite:///kinotoyon.db"}))


def test_the_first_sqlite_with_returning_is_accepted(monkeypatch, tmp_path):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 35, 0))
    assert address(f"sqlite:///{tmp_path}/k.db") == SqliteFile(tmp_path.resolve() / "k.db")


@pytest.mark.usefixtures("old_sqlite")
async def test_postgres_is_backed_up_whatever_the_sqlite(kinotoyon, postgres_url, tmp_path):
    """Writing the backup needs no `RETURNING`, and refusing it would also stop every upgrade."""
    await copy(SqliteFile(shutil.copy(SAMPLE, tmp_path / "sample.db")), address(postgres_url))
    result = await kinotoyon("backup", "saved.db", database_url=postgres_url)
    assert (result.status, (tmp_path / "saved.db").exists()) == (0, True)
