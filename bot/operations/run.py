"""`kinotoyon run`: the bot, until it is told to stop."""

import argparse
import asyncio
import logging
import signal
import sys
from collections.abc import Awaitable
from contextlib import AsyncExitStack, suppress

from bot.discord_ui.client import Client
from bot.discord_ui.invite import invite_link, user_install_link
from bot.discord_ui.sync import users_may_install
from bot.operations import login
from bot.operations.logs import start_logging
from bot.operations.monitor import monitored
from bot.operations.trouble import Trouble, database_address, explained, read_settings
from bot.operations.tuning import tune_for_latency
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
    with explained(database_address(settings)), login.discord_explained():
        run_loop(_serve(settings, token))
    log.info("Stopped")
    return 0


async def _serve(settings: Settings, token: str) -> None:
    tune_for_latency()
    client = create_client(settings)
    lock = client.database.shard_lock
    # Free the port before the database: a waiting process binds the port once it has the database.
    async with AsyncExitStack() as database, AsyncExitStack() as monitor, client:
        # Signals cancel only this task, so that a second signal cannot interrupt the shutdown.
        running = asyncio.create_task(_start(client, token, database, monitor))
        if lock:
            lock.on_lost = running.cancel
        # Signal handlers work only on Unix, and only in the main thread.
        with suppress(RuntimeError, ValueError):
            for stop in (signal.SIGTERM, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(stop, running.cancel)
        with suppress(asyncio.CancelledError):
            await running
    if lock and lock.is_lost:
        raise Trouble("Another process has taken over this one's shards, so it has stopped.")


async def _start(
    client: Client, token: str, database: AsyncExitStack, monitor: AsyncExitStack
) -> None:
    def listen() -> Awaitable[None]:
        return monitor.enter_async_context(monitored(client))

    is_monitored = False
    # The port may be held by the process that this process is about to wait for. In that case, it
    # is bound as soon as that process has stopped, so that `/healthz` answers during an upgrade.
    with suppress(Trouble):
        await listen()
        is_monitored = True
    # Open the database first, so that a process that cannot work never contacts Discord.
    await database.enter_async_context(client.database.opened(None if is_monitored else listen))
    await _connect(client, token)


async def _connect(client: Client, token: str) -> None:
    await client.login(token)
    print(f"Invite {client.user} to a server: {invite_link(client)}")
    print(f"Add it to your own account, to play anywhere: {user_install_link(client)}", flush=True)
    if not users_may_install(client):
        print(login.NO_USER_INSTALL, flush=True)
    limits = await login.session_limits(client)
    if limits and limits.remaining < len(client.settings.shards) + SPARE_LOGINS:
        # Discord resets the token of a bot that runs out of logins, as a crash loop would.
        seconds = limits.reset_after / 1000
        log.warning("Only %d logins are left today: waiting %.0f s", limits.remaining, seconds)
        await asyncio.sleep(seconds)
    await client.connect()
