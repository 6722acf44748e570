"""Where a database is: `DATABASE_URL`, in the spellings that hosts and guides give it."""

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
        """Without the password, which can also be in the query."""
        return self.url.set(query={}).render_as_string(hide_password=True)


Address = SqliteFile | PostgresServer


def address(text: str) -> Address:
    """Read a URL. The driver that it names, if any, makes no difference.

    Every command begins here, so this is also where too old a SQLite is refused.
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
    # Left as it is, an @ in the password would turn the rest of it into a host name to print.
    login, at, server = rest.rpartition("@")
    try:
        url = make_url(f"postgresql://{login.replace('@', '%40')}{at}{server}")
    except (ArgumentError, ValueError):
        raise StorageError(f"the database URL must look like {_EXPECTED}") from None
    if "ssl" in url.query:  # SQLAlchemy's name for libpq's sslmode
        url = url.update_query_dict({"sslmode": str(url.query["ssl"])})
    return PostgresServer(url.difference_update_query(["ssl"]))
