"""What is stored for buttons is private and bounded."""

from datetime import UTC, datetime, timedelta

import pytest

from bot.rosters.button_data import KEPT_EACH, Removed, Shared, Typed, discard_expired, load, save
from bot.rosters.faults import Refused
from bot.rules.contract import Birthday

NOW = datetime(2030, 1, 1, tzinfo=UTC)


async def test_data_is_given_only_for_its_own_user_kind_and_list_until_it_expires(database):
    removed = Removed([Birthday("Miku", 8, 31)], [None])
    async with database.write() as session:
        data_id = await save(session, 1, removed, NOW)
        assert await load(session, 1, Removed, data_id, NOW) == removed
        for wrong in (
            (2, Removed, data_id, NOW),
            (1, Shared, data_id, NOW),
            (1, Removed, data_id, NOW, 7),
            (1, Removed, data_id, NOW + timedelta(hours=1)),
        ):
            with pytest.raises(Refused):
                await load(session, *wrong)


async def test_a_users_oldest_data_makes_room_for_more_of_the_same_kind(database):
    async with database.write() as session:
        post = await save(session, 1, Shared([]), NOW)
        ids = [await save(session, 1, Typed(str(n)), NOW) for n in range(KEPT_EACH + 1)]
        assert await load(session, 1, Shared, post, NOW) == Shared([])
        assert await load(session, 1, Typed, ids[1], NOW) == Typed("1")
        with pytest.raises(Refused):
            await load(session, 1, Typed, ids[0], NOW)


async def test_a_shared_post_can_still_be_copied_after_a_year(database):
    shared, later = Shared([Birthday("Miku", 8, 31)]), NOW + timedelta(days=365)
    async with database.write() as session:
        post = await save(session, 1, shared, NOW)
        await discard_expired(session, later)
        assert await load(session, 1, Shared, post, later) == shared
