"""A database is one Discord application's, until it is given to another."""

from dataclasses import replace

import pytest
from sqlalchemy import select

from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.storage.models.tables import OpenTable
from bot.tables import snapshot
from bot.tables.table import Status
from tests.support.loopback import TOKEN, until
from tests.support.loopback_players import Party
from tests.support.loopback_process import in_this_process
from tests.support.matches import everything

pytestmark = pytest.mark.usefixtures("migrated")


@pytest.fixture
def command(kinotoyon, database_url):
    return lambda name: kinotoyon(name, discord_token=TOKEN, database_url=database_url)


@pytest.fixture
async def party(loopback, settings):
    """A match that one bot began, in a server where the token is now another's."""
    async with in_this_process(loopback, settings):
        party = await Party(loopback).start("kinotake")
        await party.play(2)
        await party.ready_move()
    backend = loopback.backend
    backend.application_id += 1
    for message in loopback.messages(party.channel):
        message.author_id = party.users[0].id  # anyone but the bot, which may then not edit it
    loopback.requests.clear()
    return party


async def test_another_applications_database_is_refused_untouched(
    party, loopback, settings, command, database
):
    before, new = await everything(database), loopback.backend.application_id
    sentence = (await command("run")).sentence
    assert f"application {new - 1} and DISCORD_TOKEN to {new}" in sentence
    assert "adopt-db" in sentence
    with pytest.raises(StorageError, match="belongs to"):
        async with in_this_process(loopback, settings):
            pass
    assert {request.method for request in loopback.requests} == {"GET"}
    assert (loopback.gateway.identified, await everything(database)) == (1, before)


async def test_doctor_reports_it_until_it_is_adopted(party, command):
    examined = await command("doctor")
    assert (examined.status, "adopt-db" in examined.out) == (1, True)
    assert "now belongs to" in (await command("adopt-db")).out
    assert (await command("doctor")).status == 0


async def test_an_adopted_match_is_posted_again_and_played_out(party, loopback, settings, command):
    old = party.table.id
    assert (await command("adopt-db")).status == 0
    async with in_this_process(loopback, settings):
        await until(lambda: party.table.id != old)
        await party.look_again()
        await party.play()
    assert party.finished
    assert not [request for request in loopback.requests if str(old) in request.path]
    assert await party.witness.discrepancies(settings.database_url) == (set(), set())


async def test_an_adopted_table_that_was_paused_comes_back_when_a_player_asks(
    party, loopback, settings, command
):
    database, old = Database(settings.database_url), party.table.id
    async with database.opened(), database.write() as session:
        row = await session.scalar(select(OpenTable))
        table = replace(snapshot.load(row.snapshot), status=Status.PAUSED)
        row.snapshot = snapshot.dump(table)
    assert (await command("adopt-db")).status == 0
    async with in_this_process(loopback, settings):
        await party.look_again()
        await until(lambda: party.table.id != old)


async def test_adopting_ones_own_database_changes_nothing(party, loopback, command, database):
    loopback.backend.application_id -= 1
    before = await everything(database)
    assert "already belongs to" in (await command("adopt-db")).out
    assert await everything(database) == before


async def test_a_copy_keeps_its_owner(party, kinotoyon, database_url):
    assert (await kinotoyon("copy-db", database_url, "copy.db")).status == 0
    refusal = await kinotoyon("run", discord_token=TOKEN, database_url="sqlite:///copy.db")
    assert "adopt-db" in refusal.sentence


async def test_an_empty_file_is_not_adopted(kinotoyon, tmp_path):
    (tmp_path / "kinotoyon.db").touch()
    assert "never used it" in (await kinotoyon("adopt-db", discord_token=TOKEN)).sentence
