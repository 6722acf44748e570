"""The app on a user's own account: in DMs, and in servers that do not have the bot."""

from tests.support.loopback_installs import USER_INSTALL
from tests.support.loopback_process import in_this_process

ANYWHERE = {"kinotake", "toyon", "table", "help", "privacy", "history", "stats"}
SERVER_ONLY = {"leaderboard", "season", "settings", "mod", "tournament"}


def offered(loopback):
    """Each command's installation types and contexts."""
    commands = loopback.backend.commands[None].values()
    return {one["name"]: (one["integration_types"], one["contexts"]) for one in commands}


async def test_the_commands_follow_the_portals_user_install_setting(loopback, settings):
    async def syncs_after_a_start():
        async with in_this_process(loopback, settings):
            return sum(request.method == "PUT" for request in loopback.requests)

    in_servers = dict.fromkeys(SERVER_ONLY, ([0], [0]))
    loopback.installs.portal.remove(USER_INSTALL)
    assert [await syncs_after_a_start(), await syncs_after_a_start()] == [1, 1]
    assert offered(loopback) == in_servers | dict.fromkeys(ANYWHERE, ([0], [0, 1]))
    loopback.installs.portal.add(USER_INSTALL)
    assert await syncs_after_a_start() == 2
    assert offered(loopback) == in_servers | dict.fromkeys(ANYWHERE, ([0, 1], [0, 1, 2]))
