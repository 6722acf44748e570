from itertools import combinations

import pytest

from bot.league import themes
from bot.locales import language
from bot.rosters import advice, lists
from bot.rosters.faults import Reason, Refused
from bot.rosters.limits import LIST_SIZE
from bot.rosters.lineup import lineup
from bot.rosters.lists import Entry
from bot.rosters.stand_ins import STAND_INS
from bot.rules.contract import Birthday
from bot.rules.toyon.spelling import DATES
from tests.support.birthdays import characters

AOI, REN = 2**62, 2


@pytest.fixture
async def session(database):
    async with database.write() as session:
        yield session


async def in_play(session, user_id=AOI):
    return [entry.name for entry in await lists.entries(session, user_id) if entry.in_play]


async def ids(session, user_id=AOI):
    return {entry.name: entry.id for entry in await lists.entries(session, user_id)}


async def test_the_first_15_are_in_play_until_the_owner_chooses(session):
    await lists.add(session, AOI, characters(20))
    assert await in_play(session) == [f"c{n}" for n in range(15)]
    known = await ids(session)
    await lists.swap(session, AOI, {known["c19"]}, {known["c0"]})
    await lists.add(session, AOI, characters(22))
    assert await in_play(session) == [f"c{n}" for n in (*range(1, 15), 19)]


async def test_the_oldest_reserve_replaces_an_entry_that_is_removed(session):
    await lists.add(session, AOI, characters(17))
    await lists.remove(session, AOI, [(await ids(session))["c3"]])
    assert await in_play(session) == [f"c{n}" for n in range(16) if n != 3]


async def test_adding_is_all_or_nothing_at_the_limit(session):
    assert await lists.add(session, AOI, characters(LIST_SIZE - 1)) == LIST_SIZE - 1
    with pytest.raises(Refused, match=Reason.LIST_FULL):
        await lists.add(session, AOI, characters(LIST_SIZE + 1))
    assert await lists.add(session, AOI, characters(LIST_SIZE)) == 1


async def test_nobody_can_change_the_list_of_another(session):
    await lists.add(session, AOI, characters(16))
    await lists.add(session, REN, characters(16))
    theirs, before = await ids(session), await lists.entries(session, AOI)
    for attempt in (
        lists.remove(session, REN, [theirs["c0"]]),
        lists.edit(session, REN, theirs["c0"], Birthday("Mine", 1, 1)),
        lists.swap(session, REN, {theirs["c15"]}, {theirs["c0"]}),
    ):
        with pytest.raises(Refused):
            await attempt
    await lists.pick_at_random(session, REN)
    await lists.clear(session, REN)
    assert await lists.entries(session, AOI) == before


async def test_a_short_list_is_filled_with_stand_ins_on_other_dates(session):
    own = [Birthday("Twin", figure.month, figure.day) for figure in STAND_INS[:10]]
    await lists.add(session, AOI, own)
    for seed in "abcdefgh":
        birthdays = await lineup(session, AOI, seed)
        assert list(birthdays[:10]) == own
        assert [birthday.stand_in for birthday in birthdays[10:]] == [True] * 5
        assert len({(birthday.month, birthday.day) for birthday in birthdays}) == 15


async def test_the_seed_decides_the_stand_ins(session):
    first = await lineup(session, None, "one")
    assert len(first) == 15
    assert first == await lineup(session, None, "one") != await lineup(session, None, "two")


async def test_a_long_list_brings_its_15_in_play(session):
    await lists.add(session, AOI, characters(40))
    await lists.pick_at_random(session, AOI)
    assert [birthday.name for birthday in await lineup(session, AOI, "")] == await in_play(session)


def test_there_are_at_least_60_stand_ins_each_with_a_date_and_names_of_their_own():
    dates = {(figure.month, figure.day) for figure in STAND_INS}
    names = {language(code)(figure.name) for figure in STAND_INS for code in ("en", "ja")}
    assert dates <= set(DATES)
    assert len(dates) == len(names) / 2 == len(STAND_INS) >= 60


def test_a_short_list_is_judged_with_the_stand_ins_that_will_fill_it():
    pairs = [Entry(0, "", *date, True) for date in combinations((3, 4, 5, 6, 7, 10), 2)]
    none, some, whole = (advice.chance_of_winning(advice.edge(pairs[:n])) for n in (0, 8, 15))
    assert 0.2 < none < 0.3 < some < whole < 0.5


MIKU, SMALL_MIKU = Birthday("Miku ミク", 8, 31), Birthday("ｍiku ﾐｸ", 8, 31)


async def test_names_that_differ_only_in_case_or_width_are_duplicates(session):
    others = [Birthday("Miku ミク", 3, 9), Birthday("Miku みく", 8, 31)]
    assert await lists.add(session, AOI, [MIKU, SMALL_MIKU, *others]) == 3
    assert await lists.add(session, AOI, [SMALL_MIKU]) == 0
    with pytest.raises(Refused):
        await lists.edit(session, AOI, (await ids(session))["Miku みく"], SMALL_MIKU)


async def test_duplicates_that_are_already_stored_can_be_edited_removed_and_put_back(session):
    await lists.add(session, AOI, [MIKU, SMALL_MIKU], exactly=True)
    small = (await ids(session))[SMALL_MIKU.name]
    await lists.edit(session, AOI, small, SMALL_MIKU)
    with pytest.raises(Refused):
        await lists.edit(session, AOI, small, MIKU)
    await lists.remove(session, AOI, [small])
    await lists.put_back(session, AOI, {SMALL_MIKU: None})
    assert await in_play(session) == [MIKU.name, SMALL_MIKU.name]


async def test_a_theme_has_the_same_rule_for_duplicates(session):
    held = [MIKU, SMALL_MIKU, *characters(14)]
    theme_id = await themes.create(session, 1, "V", held, author_id=AOI, author_name="Aoi")
    first, second, *rest = await themes.entries(session, theme_id)
    assert len(rest) == 13
    with pytest.raises(Refused):
        await themes.edit(session, theme_id, second.id, SMALL_MIKU)
    await themes.edit(session, theme_id, first.id, SMALL_MIKU)
