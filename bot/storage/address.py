"""Parses `DATABASE_URL`, in the various spellings that hosting services and guides use."""

import sqlite3
from dataclasses import dataclass, field
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.storage.errors import OldSqlite, StorageError

_EXPECTED = "sqlite:///kinotoyon.db or postgresql://user:password@host/database"
_OLDEST_SQLITE = (3, 35)
"""The first version that has `RETURNING`."""


@dataclass(frozen=True)
class SqliteFile:
    path: Path

    def __str__(self) -> str:
        return str(self.path)


@dataclass(frozen=True)
class PostgresServer:
    url: URL = field(repr=False)

    def __str__(self) -> str:
        """The URL without its password. The query is left out too, since it can hold a password."""
        return self.url.set(query={}).render_as_string(hide_password=True)


Address = SqliteFile | PostgresServer


def address(text: str) -> Address:
    """Parse a database URL, ignoring any driver that the URL names.

    Every command calls this first, so it also refuses a SQLite library that is too old.
    """
    scheme, _, rest = text.strip().partition("://")
    kind = scheme.partition("+")[0].lower()
    if kind == "sqlite":
        return _sqlite(rest)
    if kind in ("postgres", "postgresql"):
        return _postgres(rest)
    raise StorageError(f"the database URL must look like {_EXPECTED}")


def _sqlite(rest: str) -> SqliteFile:
    host, _, name = rest.partition("?")[0].partition("/")
    if host or name in ("", ":memory:"):
        raise StorageError(
            "a SQLite URL must name a file, as in sqlite:///kinotoyon.db or sqlite:////var/lib/k.db"
        )
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise OldSqlite(sqlite3.sqlite_version_info, _OLDEST_SQLITE)
    return SqliteFile(Path(name).expanduser().resolve())


def _postgres(rest: str) -> PostgresServer:
    # Escape any @ in the password, or the rest of the password would be printed as a host name.
    login, at, server = rest.rpartition("@")
    try:
        url = make_url(f"postgresql://{login.replace('@', '%40')}{at}{server}")
    except (ArgumentError, ValueError):
        raise StorageError(f"the database URL must look like {_EXPECTED}") from None
    if "ssl" in url.query:  # SQLAlchemy's name for libpq's sslmode
        url = url.update_query_dict({"sslmode": str(url.query["ssl"])})
    return PostgresServer(url.difference_update_query(["ssl"]))
