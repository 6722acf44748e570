import sqlite3
from contextlib import closing

import pytest
from simcord.http import router

from bot.storage.schema import versions
from tests.support.loopback import TOKEN, respond
from tests.support.loopback_installs import USER_INSTALL


def fixes(result):
    found = [line for line in result.out.splitlines() if line.startswith("FIX")]
    assert result.status == (1 if found else 0)
    return found


def answer_with_application(loopback, **fields):
    path = "/oauth2/applications/@me"
    application = router.dispatch(loopback.backend, "GET", path) | fields
    loopback.interfere = lambda request: respond(application) if request.path == path else None


async def test_a_new_installation_is_healthy_and_is_left_as_it_was(kinotoyon, loopback, tmp_path):
    result = await kinotoyon("doctor", discord_token=TOKEN)
    assert (fixes(result), "permissions=309237681152" in result.out) == ([], True)
    assert "scope=applications.commands&integration_type=1" in result.out
    assert not list(tmp_path.iterdir())
    assert {request.method for request in loopback.requests} == {"GET"}


async def test_a_database_in_use_can_be_examined(kinotoyon, database, database_url):
    result = await kinotoyon("doctor", discord_token=TOKEN, database_url=database_url)
    assert (fixes(result), f"({versions()[-1]}) is current" in result.out) == ([], True)


async def test_every_problem_is_reported_with_its_cure(kinotoyon, tmp_path):
    with closing(sqlite3.connect(tmp_path / "kinotoyon.db")) as connection:
        connection.execute("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    result = await kinotoyon("doctor", discord_token="hunter2", shard_count=2, shard_ids=1)
    shards, schema, token = fixes(result)
    assert "copy-db" in shards
    assert "upgrade Kinotoyon" in schema
    assert "Reset Token" in token
    assert "hunter2" not in result.out


async def test_a_bad_setting_is_named(kinotoyon):
    assert "LOG_LEVEL" in fixes(await kinotoyon("doctor", log_level="loud"))[0]


async def test_an_endpoint_that_would_take_the_commands_away_is_noticed(kinotoyon, loopback):
    answer_with_application(loopback, interactions_endpoint_url="https://example.invalid/hook")
    (fix,) = fixes(await kinotoyon("doctor", discord_token=TOKEN))
    assert "Interactions Endpoint URL" in fix


def installs(scopes, permissions):
    defaults = {"scopes": scopes, "permissions": str(permissions)}
    return {"integration_types_config": {"0": {"oauth2_install_params": defaults}}}


@pytest.mark.parametrize(
    ("fields", "advice"),
    [
        (installs(["applications.commands"], 0), "leaves out the bot scope, View Channels"),
        (installs(["bot"], 3072), "leaves out Attach Files, Send Messages in Threads:"),
        ({"install_params": {"scopes": ["bot"], "permissions": "0"}}, "leaves out View Channels"),
        ({"integration_types_config": {"1": {}}}, "tick Guild Install"),
        (installs(["applications.commands", "bot"], 274877942784), None),
        (installs(["bot"], 8), None),
        ({"integration_types_config": {"0": {}}}, None),
        ({**installs([], 0), "custom_install_url": "https://example.invalid/add"}, None),
    ],
)
async def test_the_add_app_button_must_bring_the_bot_and_its_permissions(
    kinotoyon, loopback, fields, advice
):
    answer_with_application(loopback, **fields)
    result = await kinotoyon("doctor", discord_token=TOKEN)
    assert [advice in fix for fix in fixes(result)] == ([True] if advice else [])
    assert "Invite it with" in result.out


async def test_user_install_being_off_is_a_tip_and_no_failure(kinotoyon, loopback):
    loopback.installs.portal.remove(USER_INSTALL)
    result = await kinotoyon("doctor", discord_token=TOKEN)
    (tip,) = [line for line in result.out.splitlines() if line.startswith("tip")]
    assert (fixes(result), "tick User Install" in tip) == ([], True)
    assert "integration_type=1" not in result.out
