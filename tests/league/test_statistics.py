"""Statistics are stored by season, and must read as if they had been counted in one run."""

import random
from datetime import timedelta
from itertools import count, groupby

import pytest

from bot.league import counting, moderation, stats
from bot.league.counting import rebuild
from bot.league.mod_log import Request
from bot.league.seasons import current_season
from bot.storage.models.league import Match
from tests.support.matches import GUILD, NOVEMBER, everything, finish

SEASONS = [NOVEMBER + timedelta(days=100 * n) for n in range(4)]
REQUEST_IDS = count(1)


async def void_latest(database, at, back=0):
    match = (await everything(database, [Match]))["matches"][-1 - back]
    async with database.write() as session:
        request = Request(next(REQUEST_IDS), GUILD, 99, "Mio", at)
        await moderation.set_voided(session, request, match.id, True)


async def recount_one_match(database):
    async with database.write() as session:
        return await counting.recount_some(session, GUILD, matches=1)


async def recount(database):
    async with database.write() as session:
        while await counting.recount_some(session, GUILD, matches=100):
            pass


async def profile(database, user_id, at):
    season = await current_season(database, GUILD, at)
    async with database.read() as session:
        return await stats.profile(session, season, user_id, viewer_id=3 - user_id)


async def shown(database, user_id, at):
    found = await profile(database, user_id, at)
    career, rivalry = found.career, found.rivalry
    return career.places[0], career.streak, career.best_streak, career.best_round, rivalry.behind


def worked_out(played, user_id):
    """The same figures, from the list of two-player matches that count."""
    wins = [totals[user_id] >= totals[3 - user_id] for totals in played]
    runs = [len([*run]) if won else 0 for won, run in groupby(wins)]
    ahead = sum(totals[user_id] > totals[3 - user_id] for totals in played)
    return sum(wins), runs[-1], max(runs), max(totals[user_id] for totals in played), ahead


@pytest.mark.parametrize("seed", range(3))
async def test_live_counting_voids_and_a_rebuild_agree_on_streaks_that_cross_seasons(
    database, seed
):
    chance, played = random.Random(seed), []

    async def check(at):
        for user_id in (1, 2):
            assert await shown(database, user_id, at) == worked_out(played, user_id)

    for at in SEASONS:
        matches = chance.randint(2, 3)
        for _ in range(matches):
            played.append({1: chance.randint(0, 9), 2: chance.randint(-4, 5)})  # 1 usually wins
            await finish(database, played[-1], at=at)
        await check(at)
        if chance.random() < 0.6:
            back = chance.randrange(matches)
            await void_latest(database, at, back)
            del played[-1 - back]
            await recount(database)
            await check(at)
    before = await everything(database, counting.TABLES)
    await rebuild(database)
    assert await everything(database, counting.TABLES) == before


async def test_a_void_recounts_its_own_season_and_earlier_ones_are_shown_meanwhile(database):
    for at in SEASONS:
        for _ in range(2):
            await finish(database, {1: 5, 2: 0}, at=at)
    await void_latest(database, at)
    seen = []
    while await recount_one_match(database):
        found = await profile(database, 1, at)
        assert (found.lacks_this_season, found.career.streak) == (True, 6)
        seen.append(bool(found.standings))
    assert seen == [False, False, True, True, True]  # two matches for each kind of figure
    assert (await profile(database, 1, at)).career.streak == 7
