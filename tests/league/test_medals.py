import random

from bot.discord_ui.league.words import rank_mark
from bot.league import boards
from bot.league.counting import rebuild
from bot.league.results import former_ids
from bot.league.seasons import current_season
from tests.league.test_privacy import erase
from tests.support.matches import GUILD, NOVEMBER, everything, finish

MEDALS = ("🥇", "🥈", "🥉")


def medals(rows):
    return {row.standing.user_id: rank_mark(row) for row in rows if rank_mark(row) in MEDALS}


async def agreed_medals(database):
    """The podium's medals, which the overview, a page and each player's own row must repeat."""
    season = await current_season(database, GUILD, NOVEMBER)
    async with database.read() as session:
        podium = medals(row for page in await boards.podiums(session, season) for row in page.rows)
        (overview,) = await boards.overview(session, season, 0, "toyon")
        rows = (await boards.page(session, season, 0, "toyon", "rated", 0)).rows
        own = [await boards.standings_of(session, season, r.user_id, ["toyon"]) for _, r in rows]
    assert [row["toyon", "rated"] for row in own] == rows == overview.rows
    assert medals(rows) == podium
    # The rule by which closed seasons were crowned.
    worth = {
        row.user_id: (row.qualified, row.merit)
        for _, row in rows
        if row.wins and row.user_id not in former_ids(season.number)
    }
    ahead = {user: sum(other > mine for other in worth.values()) for user, mine in worth.items()}
    assert podium == {user: MEDALS[n] for user, n in ahead.items() if n < 3}
    return podium


async def test_a_higher_rating_with_no_win_takes_no_medal_from_a_winner(database):
    for _ in range(3):
        await finish(database, {1: 9, 2: 5, 3: 2, 4: 0})
    await finish(database, {4: 5, 3: 0})
    assert await agreed_medals(database) == {1: "🥇", 4: "🥈"}


async def test_the_podium_and_every_board_agree_after_any_matches_and_deletions(database):
    chance, people = random.Random(0), [*range(1, 8)]
    for step in range(24):
        players = chance.sample(people, chance.randint(2, 4))
        await finish(database, {user: chance.randrange(4) + user // 3 for user in players})
        podium = await agreed_medals(database)
        if step % 10 == 9:
            people.remove(leaver := next(iter(podium)))
            await erase(database, leaver)
            assert leaver not in await agreed_medals(database)
    before = await everything(database)
    await rebuild(database)
    assert (await everything(database))["standings"] == before["standings"]
