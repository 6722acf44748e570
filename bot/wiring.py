"""The one place where the parts are joined."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from bot.background import Background
from bot.discord_ui.client import Client
from bot.discord_ui.emojis import Emojis
from bot.discord_ui.league.install import install as install_league
from bot.discord_ui.learning.install import install as install_learning
from bot.discord_ui.rosters.install import install as install_rosters
from bot.discord_ui.table.install import install as install_tables
from bot.settings import Settings
from bot.storage.database import Database
from bot.storage.ownership import claim
from bot.storage.shard_lock import Shards


def create_client(settings: Settings, emojis: Emojis | None = None) -> Client:
    """The unstarted bot. Starting it upgrades the database; closing it releases everything."""
    shards = Shards(settings.shard_count, settings.shards)
    client = Client(settings, Database(settings.database_url, shards))
    if lock := client.database.shard_lock:
        lock.on_lost = partial(Background().start, client.close)
    client.while_running(partial(_own_database, client))  # before anything that acts on its data
    emojis = emojis or Emojis()
    client.while_running(partial(emojis.kept_current, client))
    install_tables(client, emojis)
    install_rosters(client, emojis)
    install_league(client, emojis)
    install_learning(client, emojis)
    return client


@asynccontextmanager
async def _own_database(client: Client) -> AsyncIterator[None]:
    assert client.application_id
    await claim(client.database, client.application_id)
    yield
