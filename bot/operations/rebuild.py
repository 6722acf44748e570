"""`kinotoyon rebuild`: work out the standings and ratings again from the matches."""

import argparse
import asyncio

from bot.league.counting import rebuild
from bot.operations.logs import start_logging
from bot.operations.trouble import database_address, explained, read_settings
from bot.storage.copying import require_file
from bot.storage.database import Database
from bot.storage.shard_lock import WHOLE_DATABASE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Stop the bot first."


def run(_arguments: argparse.Namespace) -> int:
    settings = read_settings()
    start_logging(settings.log_level)  # opening an older database upgrades it, which takes a while
    address = database_address(settings)
    with explained(address):
        require_file(address)
        matches = asyncio.run(_rebuild(Database(settings.database_url, WHOLE_DATABASE)))
    print(f"Rebuilt the standings and ratings in {address} from {matches:,} matches.")
    return 0


async def _rebuild(database: Database) -> int:
    async with database.opened():
        return await rebuild(database)
