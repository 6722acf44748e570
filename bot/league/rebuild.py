"""Working out every standing and statistic again from the stored results, with the bot stopped."""

from sqlalchemy import func, select

from bot.league.counting import recount_some, recount_standings, recount_statistics
from bot.league.servers import lock_server
from bot.storage.database import Database
from bot.storage.models.league import Match, Server

_BATCH = 2000


async def rebuild(database: Database) -> int:
    """Rebuild each server in a transaction of its own, and say how many matches were counted."""
    async with database.read() as session:
        guild_ids = (await session.scalars(select(Server.guild_id))).all()
        counted = select(func.count()).where(Match.season.is_not(None), ~Match.voided)
        matches = (await session.execute(counted)).scalar_one()
    for guild_id in guild_ids:
        async with database.write() as session:
            await lock_server(session, guild_id)
            await recount_standings(session, guild_id, first_season=1)
            await recount_statistics(session, guild_id, first_season=1)
            while await recount_some(session, guild_id, _BATCH):
                pass
    return matches
