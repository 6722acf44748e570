"""What a void costs, in a server with no earlier seasons and in servers with many.

python -m benchmarks.voids
"""

import asyncio
import statistics
import time
from tempfile import TemporaryDirectory

from sqlalchemy import event, select, update

from benchmarks.league import GUILD, NOW, Club, generate
from bot.league import counting, moderation
from bot.league.counting import rebuild
from bot.league.mod_log import Request
from bot.storage.database import Database
from bot.storage.models.league import Match, Season

MATCHES_A_SEASON = 200
PLAYERS = 40


async def prepare(database, seasons):
    await generate(database, seasons * MATCHES_A_SEASON, PLAYERS)
    async with database.write() as session:
        season = (Match.number - 1) // MATCHES_A_SEASON + 1
        await session.execute(update(Match).values(season=season))
        await session.execute(update(Season).values(matches=MATCHES_A_SEASON))
        first = (await session.execute(select(Season.__table__))).one()._asdict()
        session.add_all(Season(**first | {"number": n}) for n in range(2, seasons + 1))
    await rebuild(database)


async def void(database, match_id):
    """Void a match and finish its recount. Give the number of matches that were read."""
    read = []

    def note(match, _context):
        read.append(match.id)

    event.listen(Match, "load", note)
    async with database.write() as session:
        await moderation.set_voided(session, Request(1, GUILD, 1, "Mod", NOW), match_id, True)
    has_more = True
    while has_more:
        async with database.write() as session:
            has_more = await counting.recount_some(session, GUILD, counting.MATCHES_A_BATCH)
    event.remove(Match, "load", note)
    return len(read)


async def timed(job):
    began = time.process_time()
    return await job, time.process_time() - began


async def main(folder):
    print("| Earlier seasons | Matches read | The void and its recount | The busiest's /stats |")
    for earlier in (0, 4, 19):
        database = Database(f"sqlite:///{folder}/{earlier}.db")
        async with database.opened():
            await prepare(database, earlier + 1)
            read, seconds = await timed(void(database, (earlier + 1) * MATCHES_A_SEASON))
            club = Club(database, PLAYERS, 0)
            page = statistics.median([(await timed(club.stats(1, 2)))[1] for _ in range(30)])
        print(f"| {earlier} | {read:,} | {seconds:.1f} s | {page * 1000:.0f} ms |")


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        asyncio.run(main(temporary))
