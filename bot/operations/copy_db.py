"""`kinotoyon copy-db SOURCE [TARGET]`: move a database, such as from SQLite to PostgreSQL."""

import argparse
import asyncio
from contextlib import AsyncExitStack

from bot.operations.trouble import Trouble, database_address, read_settings
from bot.storage.address import Address, PostgresServer, address
from bot.storage.copying import copy, require_file
from bot.storage.errors import StorageError
from bot.storage.lock import exclusively
from bot.storage.shard_lock import WHOLE_DATABASE, ShardLock


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help="a SQLite file, or a database URL")
    parser.add_argument(
        "target", metavar="TARGET", nargs="?", help="an empty database (default: DATABASE_URL)"
    )
    parser.epilog = "Stop the bot first. Every row is checked, and the source is not changed."


def run(arguments: argparse.Namespace) -> int:
    source = _address(arguments.source)
    target = _address(arguments.target) if arguments.target else database_address(read_settings())
    if source == target:
        raise Trouble(f"{source} is both source and target: give a TARGET, or set DATABASE_URL.")
    try:
        require_file(source)
        rows = asyncio.run(_copy_alone(source, target))
    except StorageError as error:
        raise Trouble(f"Cannot copy {source} to {target}: {error}.") from None
    for table, count in rows.items():
        print(f"{count:>12,}  {table}")
    print(f"Copied {sum(rows.values()):,} rows to {target}, and each matches its original.")
    return 0


async def _copy_alone(source: Address, target: Address) -> dict[str, int]:
    """Lock both databases and copy, because a move made during the copy would be left behind."""
    async with AsyncExitStack() as locks:
        for database in (source, target):
            locks.enter_context(exclusively(database))
            if isinstance(database, PostgresServer):
                await locks.enter_async_context(ShardLock(database, WHOLE_DATABASE).held())
        return await copy(source, target)


def _address(text: str) -> Address:
    return address(text if "://" in text else f"sqlite:///{text}")
