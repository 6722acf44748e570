from bot.league import boards
from bot.league.counting import rebuild
from bot.league.seasons import current_season
from bot.league.standings import matches_lacking
from tests.support.matches import GUILD, NOVEMBER, everything, finish


async def board(database):
    """Each row's rank and user, and the matches and opponents that it lacks."""
    season = await current_season(database, GUILD, NOVEMBER)
    async with database.read() as session:
        rows = (await boards.page(session, season, 0, "toyon", "rated", 0)).rows
        for rank, row in rows:
            own = await boards.standings_of(session, season, row.user_id, ["toyon"])
            assert own["toyon", "rated"].rank == rank
    return [(rank, r.user_id, matches_lacking(r), r.opponents_lacking) for rank, r in rows]


async def test_two_accounts_that_play_only_each_other_rank_below_winners_who_have_qualified(
    database,
):
    for _ in range(10):
        await finish(database, {8: 5, 9: 0})
    for winner in (4, 3, 2, 1, 1, 1):
        await finish(database, {1: 3, 2: 2, 3: 1, 4: 0} | {winner: 9})
    qualified = [(user_id, user_id, 0, 0) for user_id in (1, 2, 3, 4)]
    assert await board(database) == [*qualified, (5, 8, 0, 2), (6, 9, 0, 2)]


async def test_a_small_league_takes_all_the_others_and_a_newcomer_raises_that(database):
    for _ in range(5):
        await finish(database, {1: 5, 2: 0})
    assert await board(database) == [(1, 1, 0, 0), (2, 2, 0, 0)]
    await finish(database, {2: 5, 3: 0})
    assert await board(database) == [(1, 2, 0, 0), (2, 1, 0, 1), (3, 3, 4, 1)]


async def test_if_nobody_qualifies_the_rating_alone_decides(database):
    await finish(database, {1: 0, 2: 5})
    await finish(database, {1: 0, 3: 5, "easy": 9})
    assert [user_id for _, user_id, *_ in await board(database)] == [2, 3, 1]


async def test_matches_against_computers_or_in_the_other_game_do_not_qualify(database):
    for _ in range(4):
        await finish(database, {1: 5, "easy": 0})
        await finish(database, {1: 5, 2: 0}, game="kinotake")
    await finish(database, {1: 5, 2: 0})
    assert await board(database) == [(1, 1, 4, 0), (2, 2, 4, 0)]
    before = await everything(database)
    await rebuild(database)
    assert await everything(database) == before
