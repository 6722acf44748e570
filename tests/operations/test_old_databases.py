"""Every release must be able to carry on from every earlier release's database."""

import shutil

import pytest
from sqlalchemy import select

from bot.storage.address import SqliteFile, address
from bot.storage.copying import copy
from bot.storage.models.league import Match, Standing
from tests.fixtures.make_database import BIRTHDAYS, DATABASES, field, parties
from tests.support.loopback import until
from tests.support.loopback_process import in_this_process

BEFORE_TOURNAMENTS = ("1.0.0", "schema-0007")


@pytest.mark.parametrize("sample", sorted(DATABASES.glob("*.db")), ids=lambda path: path.stem)
async def test_a_released_database_is_upgraded_and_played_on(
    sample, loopback, settings, tmp_path, monkeypatch, caplog
):
    monkeypatch.chdir(tmp_path)  # where a PostgreSQL upgrade leaves its backup
    target = address(settings.database_url)
    if isinstance(target, SqliteFile):
        shutil.copy(sample, target.path)
    else:
        await copy(SqliteFile(sample), target)
    tables, entrants = parties(loopback), field(loopback)
    async with in_this_process(loopback, settings) as client:
        if sample.stem not in BEFORE_TOURNAMENTS:  # this Discord lacks its threads, too
            await until(lambda: len(entrants.called()) == 4 and "Sample Cup" in entrants.says)
        for game, party in tables.items():
            for user in party.users:
                listed = str(await party.slash(user, "toyon roster list"))
                assert [name for name in BIRTHDAYS[user.name] if name not in listed] == []
            past = str(await party.slash(user, "leaderboard", game=game, season="#1"))
            assert [user for user in party.users if user.name not in past] == []
            await party.look_again()
            await party.play()
        async with client.database.read() as session:
            outcomes = (await session.scalars(select(Match.outcome))).all()
            counted = (await session.scalars(select(Standing.matches))).all()
    assert outcomes == ["finished"] * 4
    assert counted == [1] * 8  # two players, two games, two seasons
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
