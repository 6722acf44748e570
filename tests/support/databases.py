"""An empty database for each test: SQLite, or PostgreSQL when TEST_POSTGRES_URL names a server."""

import asyncio
import os
import shutil
from contextlib import contextmanager
from uuid import uuid4

import asyncpg
import pytest
from sqlalchemy import Engine, event, make_url, select

from bot.storage.database import Database
from bot.storage.models.tables import TipSeen

POSTGRES = os.environ.get("TEST_POSTGRES_URL")


@pytest.fixture
def database_url(request, tmp_path):
    # These fixtures would only run all the migrations, so they get a copy that has had them.
    is_migrated = bool({"server", "database", "migrated"} & {*request.fixturenames})
    if POSTGRES:
        template = request.getfixturevalue("migrated_template") if is_migrated else "template1"
        return _new_database(request, template)
    path = tmp_path / "kinotoyon.db"
    if is_migrated:
        shutil.copy(request.getfixturevalue("migrated_file"), path)
    return f"sqlite:///{path}"


@pytest.fixture
def migrated():
    """Ask for this to have `database_url` begin with the newest schema."""


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("migrated") / "kinotoyon.db"
    migrate(f"sqlite:///{path}")
    return path


@pytest.fixture(scope="session")
def migrated_template(request):
    """The name of a PostgreSQL database that has the newest schema and no rows."""
    url = _new_database(request)
    migrate(url)
    return make_url(url).database


def migrate(url):
    async def open_and_close():
        async with Database(url).opened():
            pass

    _run(open_and_close())


@pytest.fixture
def postgres_url(request):
    return _new_database(request)


def _new_database(request, template="template1"):
    """The URL of a database that is dropped after the test. With no server, the test is skipped."""
    if not POSTGRES:
        pytest.skip("TEST_POSTGRES_URL is not set")
    name = f"kinotoyon_test_{uuid4().hex}"
    _administer(f"CREATE DATABASE {name} TEMPLATE {template}")
    request.addfinalizer(lambda: _administer(f"DROP DATABASE {name} WITH (FORCE)"))
    return make_url(POSTGRES).set(database=name).render_as_string(hide_password=False)


async def administer_postgres(statement):
    connection = await asyncpg.connect(POSTGRES)
    try:
        await connection.execute(statement)
    finally:
        await connection.close()


def cut_connections(database):
    return administer_postgres(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
        f"WHERE datname = '{database.address.url.database}'"
    )


def _administer(statement):
    _run(administer_postgres(statement))


def _run(coroutine):
    # A loop of its own, which unlike asyncio.run's does not displace the test's.
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(coroutine)


@contextmanager
def before_each_statement(effect):
    """Let a test see the SQL that is about to be sent, and fail or delay it."""

    def listener(_connection, _cursor, statement, *_):
        effect(statement)

    event.listen(Engine, "before_cursor_execute", listener)
    try:
        yield
    finally:
        event.remove(Engine, "before_cursor_execute", listener)


async def add_tip(database, tip, user_id=1):
    """Store a row, where any row will do."""
    async with database.write() as session:
        session.add(TipSeen(user_id=user_id, tip=tip))


async def tips(database):
    async with database.read() as session:
        return sorted(await session.scalars(select(TipSeen.tip)))


@contextmanager
def failing_slowly(monkeypatch):
    """Each failed statement seems to have taken longer than a queued write will wait."""
    failures = []
    for module in ("database", "writes"):
        monkeypatch.setattr(f"bot.storage.{module}.perf_counter", lambda: 60 * len(failures))
    note = failures.append
    event.listen(Engine, "handle_error", note)
    try:
        yield
    finally:
        event.remove(Engine, "handle_error", note)
