"""A seat whose player was removed from a tournament."""

from sqlalchemy import select

from bot.league import ledger
from bot.league.counting import rebuild
from bot.league.results import Forfeit, Outcome
from bot.rules.contract import RoundScore
from bot.storage.models.league import Career, Rivalry, Standing
from bot.storage.writes import execute
from tests.support.matches import GUILD, NOVEMBER, everything, finish, open_match


async def test_the_others_are_counted_as_if_they_had_played_alone_also_after_a_rebuild(database):
    score = RoundScore((9, 5, 1), "agari", 1, ({},) * 3, (None,) * 3)
    async with database.write() as session:
        match_id = await open_match(session, "toyon", [1, 2, 3])
        await execute(session, [ledger.round_scored(match_id=match_id, number=1, score=score)])
        ended = {"at": NOVEMBER, "outcome": Outcome.FINISHED, "ranked": True}
        changes = await ledger.close_match(
            session, match_id=match_id, forfeits={0: Forfeit.REMOVED}, **ended
        )
    alone = await finish(database, {2: 5, 3: 1}, guild_id=GUILD + 1)
    assert changes == {1: alone[0], 2: alone[1]}
    async with database.read() as session:
        for table in (Standing, Career, Rivalry):
            assert set(await session.scalars(select(table.user_id))) == {2, 3}
    before = await everything(database)
    await rebuild(database)
    assert await everything(database) == before
