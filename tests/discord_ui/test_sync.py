from copy import deepcopy

import pytest

from bot.discord_ui.kit.tree import Translator
from bot.discord_ui.sync import same_commands
from bot.wiring import create_client
from tests.support.translated_locales import only_translated_locales


def syncs(server):
    return sum(r.method == "PUT" for r in server.env.backend.http_requests)


def registered(server):
    return server.env.backend.commands[None]


async def test_a_restart_leaves_unchanged_commands_alone(server):
    await server.restart()
    assert syncs(server) == 1


@pytest.mark.parametrize(
    "change",
    [
        dict.clear,
        lambda commands: commands["toyon", 1].update(description_localizations={"ja": "古い"}),
        lambda commands: commands["toyon", 1]["options"].pop(),
        lambda commands: commands.update({("old", 1): {"name": "old", "type": 1}}),
    ],
)
async def test_a_restart_puts_right_whatever_discord_has_wrong(server, change):
    right = deepcopy(list(registered(server).values()))
    change(registered(server))
    await server.restart()
    assert (syncs(server), same_commands(right, registered(server).values())) == (2, True)


async def test_only_the_process_with_shard_0_syncs(server):
    registered(server).clear()
    await server.close()
    second = server.settings.model_copy(update={"shard_count": 2, "shard_ids": (1,)})
    await server.env.restart_bot(create_client(second))
    assert syncs(server) == 1


async def test_the_bot_starts_even_if_discord_will_not_list_its_commands(server, caplog):
    server.env.inject_error("GET", "/applications/*/commands", status=503)
    await server.restart()
    assert "Could not bring the slash commands up to date" in caplog.text


def test_what_discord_adds_or_leaves_out_is_no_change():
    option = {"type": 4, "name": "n", "description": "N", "min_value": 0}
    ours = {"name": "a", "nsfw": False, "contexts": [1, 0], "default_member_permissions": 32}
    ours["options"] = [{**option, "required": False, "name_localizations": {}}]
    theirs = {"name": "a", "id": "1", "contexts": [0, 1], "default_member_permissions": "32"}
    theirs["options"] = [{**option, "name_localizations": None}]
    assert same_commands([ours], [theirs])
    del theirs["options"][0]["min_value"]
    assert not same_commands([ours], [theirs])


async def test_leaving_out_untranslated_locales_in_tests_changes_no_command(settings):
    tree = create_client(settings).tree

    async def payloads():
        return [await one.get_translated_payload(tree, Translator()) for one in tree.get_commands()]

    with only_translated_locales():
        shortened = await payloads()
    assert shortened == await payloads()
