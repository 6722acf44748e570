import random
from datetime import timedelta

from sqlalchemy import delete, update

from bot.league import counting
from bot.league.counting import rebuild
from bot.storage.models.league import Career, Rivalry, Seat, Standing
from tests.support.matches import GUILD, NOVEMBER, everything, finish, play


async def test_a_rebuild_restores_every_figure_exactly(database, monkeypatch):
    monkeypatch.setattr(counting, "_MATCHES_A_REBUILD_BATCH", 5)
    chance = random.Random(1)
    await play(database, "toyon", [1, 2, "easy"])
    await play(database, "kinotake", [1, 2, 3], guild_id=GUILD + 1)
    await play(database, "kinotake", [1, 2, 3], stop_in=2)
    await play(database, "kinotake", [1, 2, 3], end=False)
    for week in range(12):
        players = [*chance.sample(range(1, 6), chance.randint(1, 3)), "normal"]
        totals = {player: chance.randint(0, 3) for player in players}
        forfeits = [0] if week % 5 == 0 else []
        await finish(database, totals, at=NOVEMBER + timedelta(weeks=week), forfeits=forfeits)
    before = await everything(database)

    async with database.write() as session:
        await session.execute(update(Standing).values(merit=0, wins=99))
        await session.execute(update(Rivalry).values(ahead=99))
        await session.execute(update(Seat).where(Seat.rating_after > 0).values(rating_after=1))
        await session.execute(delete(Career))

    assert await rebuild(database) == 14
    assert await everything(database) == before


async def test_an_empty_database_rebuilds_to_nothing(database):
    assert await rebuild(database) == 0
