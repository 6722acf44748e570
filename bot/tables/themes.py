"""Keeping a server's lobbies in step with its themes."""

from contextlib import suppress

from bot.league.themes import all_themes
from bot.storage.database import Database, StorageError
from bot.tables import lobby
from bot.tables.open_tables import OpenTables
from bot.tables.refusals import NoTable
from bot.tables.table import Status


async def update_lobbies(database: Database, tables: OpenTables, guild_id: int) -> None:
    # The theme's own change is stored, and a lobby that misses it refuses a deleted one at Start.
    with suppress(StorageError):
        async with database.read() as session:
            themes = await all_themes(session, guild_id)
        for table in tables.in_guild(guild_id):
            if table.status is Status.LOBBY:
                with suppress(NoTable):
                    await tables.update(table.id, lobby.offer_themes, themes)
