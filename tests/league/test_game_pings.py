from datetime import timedelta

from bot.league import game_pings
from bot.storage.models.league import GamePing
from bot.storage.models.moderation import Exclusion
from tests.support.matches import GUILD, NOVEMBER

SECOND = timedelta(seconds=1)
LATER = NOVEMBER + game_pings.BETWEEN_CALLS


async def test_those_called_longest_ago_come_first_and_the_excluded_never(database):
    async with database.write() as session:
        for user_id in (1, 2, 3, 4, 5):
            await game_pings.switch_on(session, GUILD, user_id)
        await game_pings.switch_on(session, GUILD + 1, 6)
        await game_pings.switch_off(session, GUILD, 5)
        session.add(Exclusion(user_id=4, guild_id=GUILD, first_season=1))
        await game_pings.note_call(session, GUILD, [1], NOVEMBER)
        await game_pings.note_call(session, GUILD, [2], NOVEMBER - SECOND)
        assert await game_pings.candidates(session, GUILD, LATER, 10) == [3, 2, 1]
        assert await game_pings.candidates(session, GUILD, LATER, 1) == [3]
        assert await session.get(GamePing, (5, GUILD)) is None


async def test_nobody_is_called_twice_in_three_hours_by_switching_or_by_another_server(database):
    async with database.write() as session:
        for guild_id in (GUILD, GUILD + 1):
            await game_pings.switch_on(session, guild_id, 1)
        assert await game_pings.note_call(session, GUILD, [1], NOVEMBER) == {1: None}
    async with database.write() as session:
        await game_pings.switch_off(session, GUILD, 1)
        assert await game_pings.note_call(session, GUILD, [1], LATER) == {}
    async with database.write() as session:
        await game_pings.switch_on(session, GUILD, 1)
        for guild_id in (GUILD, GUILD + 1):
            assert await game_pings.candidates(session, guild_id, LATER - SECOND, 10) == []
            assert await game_pings.note_call(session, guild_id, [1], LATER - SECOND) == {}
        assert await game_pings.note_call(session, GUILD, [1], LATER) == {1: NOVEMBER}


async def test_a_callers_hour_outlasts_switching_off_and_holds_in_that_server_alone(database):
    async with database.write() as session:
        for user_id in (1, 2):
            await game_pings.note_caller(session, GUILD, user_id, NOVEMBER)
        await game_pings.switch_off(session, GUILD, 1)
        await game_pings.note_caller(session, GUILD, 2, None)
    async with database.read() as session:
        assert await game_pings.may_call_at(session, GUILD, 1) == NOVEMBER + timedelta(hours=1)
        assert await game_pings.may_call_at(session, GUILD + 1, 1) is None
        assert await game_pings.candidates(session, GUILD, LATER, 10) == []
        assert await session.get(GamePing, (2, GUILD)) is None
