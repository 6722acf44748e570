"""SQLAlchemy engines for SQLite and PostgreSQL, each configured for one `Use`."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import Enum, auto
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from sqlalchemy import URL, Connection, event
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.storage import sqlite_driver
from bot.storage.address import Address, PostgresServer, SqliteFile
from bot.storage.errors import StorageError, storage_errors

NO_ANSWER = "no_answer"
"""An execution option for a statement whose result is not needed. On SQLite the statement is held
back until the next statement or the commit, and any error is raised there.
"""

_ADMINISTRATION_LOCK = int.from_bytes(b"kinotoyo")
_compact_json = partial(json.dumps, separators=(",", ":"))


class Use(Enum):
    READ = auto()
    WRITE = auto()
    INSPECT = auto()
    """Read with no time limit, and leave a SQLite file exactly as it was."""
    ADMINISTER = auto()
    """Change the schema or copy rows in, with no time limit, one process at a time."""


def create_engine(address: Address, use: Use) -> AsyncEngine:
    if isinstance(address, SqliteFile):
        return _sqlite(address, use)
    return _postgres(address, use)


@asynccontextmanager
async def transaction(address: Address, use: Use) -> AsyncIterator[AsyncConnection]:
    """One transaction, on a new connection that is closed afterwards."""
    engine = create_engine(address, use)
    with storage_errors():
        try:
            async with engine.begin() as connection:
                if use is Use.ADMINISTER and isinstance(address, PostgresServer):
                    lock = f"SELECT pg_advisory_xact_lock({_ADMINISTRATION_LOCK})"
                    await connection.exec_driver_sql(lock)
                yield connection
        finally:
            await engine.dispose()


_PRAGMAS = {
    Use.READ: ("query_only=ON",),
    Use.INSPECT: ("query_only=ON",),
    Use.WRITE: ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON", "foreign_keys=ON"),
    # A migration alters a table by copying and dropping it, and the drop must not cascade.
    Use.ADMINISTER: ("synchronous=FULL", "secure_delete=ON", "foreign_keys=OFF"),
}


def _sqlite(file: SqliteFile, use: Use) -> AsyncEngine:
    async def connect() -> sqlite_driver.Connection:
        connection = sqlite_driver.Connection(file.path)
        await connection
        try:
            await connection.executescript("".join(f"PRAGMA {p};" for p in _PRAGMAS[use]))
        except BaseException:
            await connection.close()
            raise
        return connection

    # Parameters hold hands and birthdays, which must stay out of tracebacks.
    url = URL.create("sqlite+aiosqlite", database=str(file.path))
    engine = create_async_engine(
        url, async_creator=connect, hide_parameters=True, json_serializer=_compact_json
    )
    begin = "BEGIN IMMEDIATE" if use in (Use.WRITE, Use.ADMINISTER) else "BEGIN"

    @event.listens_for(engine.sync_engine, "begin")
    def start(connection: Connection) -> None:
        driver = connection.connection.driver_connection
        assert driver
        driver.begin = begin

    event.listen(engine.sync_engine, "do_executemany", _hold_many)
    event.listen(engine.sync_engine, "do_execute", _hold_one)
    return engine


def _hold_many(_cursor: object, statement: str, rows: Any, context: Any) -> bool:
    """Hold back a `NO_ANSWER` statement until the driver next calls its thread.

    Returning False tells SQLAlchemy to run the statement as usual.
    """
    if unanswered := bool(context.execution_options.get(NO_ANSWER)):
        context.root_connection.connection.driver_connection.hold(statement, rows)
    return unanswered


def _hold_one(cursor: object, statement: str, row: Any, context: Any) -> bool:
    return _hold_many(cursor, statement, [row], context)


async def connect_postgres(server: PostgresServer) -> Any:
    """An asyncpg connection outside any pool, so that it is never silently replaced."""
    dsn = _dsn(server)
    return await import_module("asyncpg").connect(dsn, timeout=10, command_timeout=10)


def _dsn(server: PostgresServer) -> str:
    """The URL to hand to asyncpg, which reads libpq's options, such as sslmode, only from a URL."""
    if not find_spec("asyncpg"):
        raise StorageError("PostgreSQL needs the postgres extra: pip install '.[postgres]'")
    return server.url.render_as_string(hide_password=False)


def _postgres(server: PostgresServer, use: Use) -> AsyncEngine:
    reading = use in (Use.READ, Use.INSPECT)
    return create_async_engine(
        "postgresql+asyncpg://",
        connect_args={
            "dsn": _dsn(server),
            "timeout": 10,
            "command_timeout": 60 if use in (Use.READ, Use.WRITE) else None,
        },
        isolation_level="REPEATABLE READ" if reading else "READ COMMITTED",
        execution_options={"postgresql_readonly": reading},
        hide_parameters=True,
        json_serializer=_compact_json,
        pool_pre_ping=True,  # hosted servers drop connections that sit idle
    )
