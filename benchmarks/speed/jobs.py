"""How long other tables' moves take while the bot deletes, exports or recounts."""

import asyncio
import time
from itertools import count

from sqlalchemy import func, insert, select, update

from benchmarks import league
from benchmarks.speed.gauges import megabytes, spread
from bot.league.counting import rebuild
from bot.storage.database import Database
from bot.storage.engines import Use, transaction
from bot.storage.models.jobs import Recount
from bot.storage.models.league import Match, PackedMoves, Round, Season, Seat, Server
from tests.support import matches
from tests.support.loopback import until
from tests.support.players import find
from tests.support.server import menus, text

MATCHES_A_VETERAN = 1000
EXPORTS = 16
SEASON = 10_000
QUIET = 30
"""Seconds of play with no job, to compare with."""


async def copy_match(session, match_id, ids):
    """Store a played match again under each of these ids. Playing them all would take an hour."""
    for model in (Match, Seat, Round, PackedMoves):
        table, key = model.__table__, "id" if model is Match else "match_id"
        rows = (await session.execute(select(table).where(table.c[key] == match_id))).mappings()
        rows = rows.all()
        for id_ in ids:
            numbered = {"number": id_} if model is Match else {}
            await session.execute(insert(table), [{**row, key: id_, **numbered} for row in rows])


async def prepare(database, channel, veterans):
    """One server with a long season, and another whose members have played many real matches."""
    await league.generate(database, SEASON, SEASON // 10)
    ids = count(SEASON + 1)
    for first in range(0, len(veterans), 4):
        players = [user.id for user in veterans[first : first + 4]]
        played = await matches.play(database, "toyon", players, guild_id=channel.guild_id)
        async with database.write() as session:
            await copy_match(session, played, [next(ids) for _ in range(MATCHES_A_VETERAN - 1)])
    async with database.write() as session:
        await session.execute(update(Season).values(ends_at=None))  # whatever the date is
        await session.execute(update(Server).values(matches_ended=next(ids)))
        print(f"{await session.scalar(select(func.count()).select_from(Match)):,} matches stored")
    await rebuild(database)


async def jobs(hall, _folder, launch, arguments):
    loopback = hall.loopback
    club = loopback.new_channel(loopback.backend.create_guild("League", id=league.GUILD).id)
    owner = loopback.backend.users[loopback.backend.guilds[club.guild_id].owner_id]
    lounge = loopback.new_channel()
    veterans = [loopback.new_member(lounge, f"Veteran {number}") for number in range(EXPORTS)]
    database = Database(launch.keywords["database_url"])
    async with database.opened():
        await prepare(database, lounge, veterans)

    def latest(user, channel=lounge):
        return loopback.messages(channel, user)[-1]

    async def press(user, channel, route):
        message = latest(user, channel)
        assert await loopback.click(user, message, find(message, route)[0]["custom_id"])

    async def export():
        for user in veterans:
            assert await loopback.slash(user, lounge, "privacy export")
        for user in veterans:
            while "Here is" not in (said := text(latest(user))) or "More follows" in said:
                assert "try again" not in said
                await asyncio.sleep(1)

    async def delete():
        assert await loopback.slash(veterans[0], lounge, "privacy delete")
        await press(veterans[0], lounge, "privacy.delete")
        await until(lambda: "has been deleted" in text(latest(veterans[0])), 600)

    async def is_recounting():
        async with transaction(database.address, Use.INSPECT) as connection:
            return await connection.scalar(select(Recount.figures).limit(1))

    async def void():
        assert await loopback.slash(owner, club, "history")
        (menu,) = menus(listed := latest(owner, club))
        assert await loopback.click(owner, listed, menu["custom_id"], [menu["options"][0]["value"]])
        for route in ("history.void", "history.voided"):
            await press(owner, club, route)
        assert await is_recounting()
        while await is_recounting():  # noqa: ASYNC110 - another process has no Event
            await asyncio.sleep(1)

    cases = {
        "No job": lambda: asyncio.sleep(QUIET),
        f"A void in a season of {SEASON:,} matches": void,
        f"{EXPORTS} exports at once, of {MATCHES_A_VETERAN:,} matches each": export,
        f"Deleting a user with {MATCHES_A_VETERAN:,} matches": delete,
    }
    async with launch() as bot:
        await bot.connected()
        await hall.fill(arguments.tables)
        async with hall.playing():
            for name, job in cases.items():
                hall.clear()
                began = time.monotonic()
                await job()
                seconds, answers = time.monotonic() - began, await asyncio.gather(*hall.answers)
                times = [answer.seconds for answer in answers if answer]
                print(f"{name}: {seconds:.0f} s, peak {megabytes(bot.pid, 'VmHWM'):.0f} MB")
                print(f"  {spread(times)}; {answers.count(None)} of {len(answers):,} unanswered")
        assert " ERROR " not in bot.output, bot.output
