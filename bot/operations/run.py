"""`kinotoyon run`: the bot, until it is told to stop."""

import argparse
import asyncio
import gc
import logging
import signal
import sys
from contextlib import suppress

from bot.discord_ui.client import Client
from bot.operations import login
from bot.operations.logs import start_logging
from bot.operations.monitor import monitored
from bot.operations.trouble import database_address, explained, read_settings
from bot.settings import Settings
from bot.wiring import create_client

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop

log = logging.getLogger(__name__)

SPARE_LOGINS = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--or-demo", action="store_true", help="start the demo if DISCORD_TOKEN is not set"
    )


def run(_arguments: argparse.Namespace) -> int:
    settings = read_settings()
    token = login.token(settings)
    start_logging(settings.log_level)
    _tune_for_latency()
    with explained(database_address(settings)), login.discord_explained():
        run_loop(_serve(settings, token))
    log.info("Stopped")
    return 0


def _tune_for_latency() -> None:
    gc.freeze()  # the libraries' code, which is most of what a collection would walk
    # A collection stops every table. Young ones are kept small, and so short. A full one takes
    # some tenths of a second with a thousand tables, and Python would run one every few seconds,
    # as it takes each table's newest state for growth.
    gc.set_threshold(700, 1, 2000)
    # SQLite's thread needs the interpreter's lock back after every row. By default a busy event
    # loop would keep it waiting 5 ms each time, and every move in the commit with it.
    sys.setswitchinterval(0.0002)


async def _serve(settings: Settings, token: str) -> None:
    client = create_client(settings)
    # The database comes first, so that a process that cannot work never calls on Discord.
    async with client.database.opened(), monitored(client), client:
        # Signals cancel this task alone: a second one must not interrupt the closing.
        connection = asyncio.create_task(_connect(client, token))
        with suppress(RuntimeError, ValueError):  # only on Unix, and only in the main thread
            for stop in (signal.SIGTERM, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(stop, connection.cancel)
        with suppress(asyncio.CancelledError):
            await connection


async def _connect(client: Client, token: str) -> None:
    await client.login(token)
    print(f"Invite {client.user} to a server: {login.invite_link(client)}", flush=True)
    limits = await login.session_limits(client)
    if limits and limits.remaining < len(client.settings.shards) + SPARE_LOGINS:
        # Discord resets the token of a bot that runs out, as one in a crash loop would.
        seconds = limits.reset_after / 1000
        log.warning("Only %d logins are left today: waiting %.0f s", limits.remaining, seconds)
        await asyncio.sleep(seconds)
    await client.connect()
