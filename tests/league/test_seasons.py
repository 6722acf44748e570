from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.league.seasons import AlreadyEnded, change_settings, current_season, end_season, period
from bot.league.servers import SeasonLength, ServerSettings, server_settings
from bot.storage.models.league import Match, Season
from tests.support.matches import GUILD, NOVEMBER, everything, finish

at = datetime.fromisoformat
NEW_YEAR = at("2027-01-01T00:00+09:00")
LOS_ANGELES = ZoneInfo("America/Los_Angeles")


async def seasons(database):
    rows = (await everything(database, [Season]))["seasons"]
    return [(row.number, row.stage, row.matches, row.ends_at) for row in rows]


async def change(database, now=NOVEMBER, **settings):
    async with database.write() as session:
        return await change_settings(session, GUILD, ServerSettings(**settings), now)


async def end(database, number, name=None):
    async with database.write() as session:
        return await end_season(session, GUILD, number, name, NOVEMBER)


@pytest.mark.parametrize(
    ("length", "zone", "moment", "starts", "ends"),
    [
        ("quarterly", "Asia/Tokyo", "2026-12-31T14:59Z", "2026-09-30T15:00Z", "2026-12-31T15:00Z"),
        ("quarterly", "Asia/Tokyo", "2026-12-31T15:00Z", "2026-12-31T15:00Z", "2027-03-31T15:00Z"),
        ("monthly", "UTC", "2028-02-29T23:00Z", "2028-02-01T00:00Z", "2028-03-01T00:00Z"),
        ("monthly", "Europe/Paris", "2027-03-05T00:00Z", "2027-02-28T23:00Z", "2027-03-31T22:00Z"),
    ],
)
def test_seasons_follow_the_local_calendar(length, zone, moment, starts, ends):
    assert period(SeasonLength(length), ZoneInfo(zone), at(moment)) == (at(starts), at(ends))


async def test_a_server_starts_with_quarters_in_tokyo(database):
    async with database.read() as session:
        settings = await server_settings(session, GUILD)
    assert (settings.language, settings.clock, settings.time_zone.key) == (None, None, "Asia/Tokyo")
    assert (await current_season(database, GUILD, NOVEMBER)).ends_at == NEW_YEAR


async def test_a_match_belongs_to_the_season_in_which_it_ends_and_ratings_start_afresh(database):
    old = await finish(database, {1: 5, 2: 0}, at=NEW_YEAR - timedelta(seconds=1))
    new = await finish(database, {1: 5, 2: 0}, at=NEW_YEAR)
    assert [match.season for match in (await everything(database, [Match]))["matches"]] == [1, 2]
    assert new == old


async def test_after_a_long_silence_the_next_season_is_the_one_around_now(database):
    await finish(database, {1: 5, 2: 0})
    season = await current_season(database, GUILD, at("2028-05-05T00:00Z"))
    assert (season.number, season.starts_at) == (2, at("2028-04-01T00:00+09:00"))
    assert (await seasons(database))[0] == (1, "ended", 1, NEW_YEAR)


async def test_a_season_in_which_nobody_played_leaves_no_entry(database):
    await current_season(database, GUILD, NOVEMBER)
    await current_season(database, GUILD, NEW_YEAR)
    assert await seasons(database) == [(1, "open", 0, at("2027-04-01T00:00+09:00"))]


async def test_ending_early_begins_a_named_season_for_the_rest_of_the_quarter(database):
    await finish(database, {1: 5, 2: 0})
    begun = await end(database, 1, "Winter Cup")
    assert (begun.name, begun.starts_at) == ("Winter Cup", NOVEMBER)
    with pytest.raises(AlreadyEnded):
        await end(database, 1)
    assert await seasons(database) == [(1, "ended", 1, NOVEMBER), (2, "open", 0, NEW_YEAR)]


async def test_a_manual_season_runs_until_it_is_ended(database):
    await change(database, season_length=SeasonLength.MANUAL)
    await finish(database, {1: 5, 2: 0}, at=NOVEMBER + timedelta(days=900))
    assert await seasons(database) == [(1, "open", 1, None)]


async def test_a_new_length_moves_the_end_of_the_open_season_and_keeps_its_results(database):
    await finish(database, {1: 5, 2: 0})
    await change(database, season_length=SeasonLength.MONTHLY)
    assert await seasons(database) == [(1, "open", 1, at("2026-12-01T00:00+09:00"))]


async def test_moving_west_on_new_years_day_does_not_end_the_new_season_that_night(database):
    await finish(database, {1: 5, 2: 0}, at=NEW_YEAR)
    await change(database, NEW_YEAR + timedelta(hours=1), time_zone=LOS_ANGELES)
    assert await seasons(database) == [(1, "open", 1, at("2027-04-01T00:00-07:00"))]


async def test_moving_east_to_where_the_quarter_is_over_ends_the_season(database):
    now = NEW_YEAR + timedelta(hours=1)
    await change(database, time_zone=LOS_ANGELES)
    await finish(database, {1: 5, 2: 0}, at=now)
    assert (await change(database, now)).starts_at == now
    assert (await seasons(database))[0] == (1, "ended", 1, now)
