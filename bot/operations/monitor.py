"""The HTTP endpoints `/healthz` and `/metrics`, for monitoring the process."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client.aiohttp import make_aiohttp_handler
from sqlalchemy import text

from bot.discord_ui.client import Client
from bot.operations.trouble import Trouble
from bot.storage.database import Database
from bot.storage.errors import StorageError, reason
from bot.storage.models.tables import OpenTable


@asynccontextmanager
async def monitored(client: Client) -> AsyncIterator[None]:
    host, port = client.settings.metrics_host, client.settings.metrics_port
    if not port:
        yield
        return

    async def health(_request: web.Request) -> web.Response:
        # An upgrade can take an hour, and a restart for ill health would begin it again.
        if client.database.is_upgrading:
            return web.Response(text="upgrading the database\n")
        problem = await _health_problem(client)
        return web.Response(text=f"{problem or 'ok'}\n", status=503 if problem else 200)

    app = web.Application()
    app.add_routes([web.get("/healthz", health), web.get("/metrics", make_aiohttp_handler())])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise Trouble(
                f"Cannot listen on {host}:{port} ({reason(error)}): "
                "change METRICS_PORT or METRICS_HOST."
            ) from None
        yield
    finally:
        await runner.cleanup()


async def _health_problem(client: Client) -> str | None:
    if (lock := client.database.shard_lock) and lock.waiting_for:
        return f"waiting for {lock.waiting_for} to stop"
    for number in client.settings.shards:
        shard = client.get_shard(number)
        if not shard or shard.is_closed():
            return f"shard {number} is not connected to Discord"
    problem = "the database does not answer"
    try:
        async with asyncio.timeout(3):
            async with client.database.read() as session:
                await session.execute(text("SELECT version_num FROM alembic_version"))
            problem = "the database cannot be written to"
            await _try_writing(client.database)
    except (StorageError, TimeoutError):
        return problem
    return None


async def _try_writing(database: Database) -> None:
    """Insert and delete a row that is large enough to need new disk space, as a move would.

    Reporting on the last real write would not work: an idle bot would never be seen to recover.
    """
    async with database.write() as session:
        row = OpenTable(id=0, guild_id=0, channel_id=0, snapshot=bytes(16_384))
        session.add(row)
        await session.flush()
        await session.delete(row)
