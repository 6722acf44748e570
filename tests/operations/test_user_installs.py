"""The app on a user's own account: in DMs, and in servers that do not have the bot."""

import pytest

from bot.league import themes
from bot.league.servers import lock_server
from bot.rules.contract import Birthday
from bot.storage.models.league import Member
from tests.support.loopback import REFUSED, until
from tests.support.loopback_installs import USER_INSTALL
from tests.support.loopback_process import in_this_process
from tests.support.matches import everything
from tests.support.players import find
from tests.support.server import text

ANYWHERE = {"kinotake", "toyon", "table", "help", "privacy", "history", "stats"}
SERVER_ONLY = {"leaderboard", "season", "settings", "mod", "tournament"}


def offered(loopback):
    """Each command's installation types and contexts."""
    commands = loopback.backend.commands[None].values()
    return {one["name"]: (one["integration_types"], one["contexts"]) for one in commands}


class Visitor:
    """A user who has installed the app, in one channel."""

    def __init__(self, loopback, user, channel):
        self.loopback, self.user, self.channel = loopback, user, channel

    @property
    def newest(self):
        return self.loopback.messages(self.channel, self.user)[-1]

    async def slash(self, name, /, **options):
        assert await self.loopback.slash(self.user, self.channel, name, **options)
        return await until(lambda: self.newest.components and self.newest)

    async def click(self, message, button):
        assert await self.loopback.click(self.user, message, button["custom_id"])
        return self.newest


def away_from_the_bot(loopback, place):
    """Two people in a group DM or in a server without the bot. Only the first has the app."""
    users = loopback.new_installer("Aoi"), loopback.backend.make_user("Ben")
    channel = getattr(loopback, place)(*users)
    return [Visitor(loopback, user, channel) for user in users]


PLACES = pytest.mark.parametrize("place", ["new_group_dm", "new_channel_without_bot"])


async def assert_left_no_trace(client, loopback, channel):
    stored = repr(await everything(client.database))
    assert [one for one in (channel.id, channel.guild_id) if one and str(one) in stored] == []
    assert not [r.path for r in loopback.requests if r.parts[0] in ("channels", "guilds")]


@PLACES
async def test_all_that_needs_no_server_works_away_from_the_bot(loopback, settings, place):
    aoi, ben = away_from_the_bot(loopback, place)
    async with in_this_process(loopback, settings) as client:
        assert await loopback.slash(aoi.user, aoi.channel, "leaderboard") is REFUSED
        assert await loopback.slash(ben.user, ben.channel, "help") is REFUSED
        assert "only works in a server" in text(await aoi.slash("toyon theme list"))
        assert "kinotake start" in text(await aoi.slash("help"))
        assert (await aoi.slash("toyon rules")).attachments
        await aoi.slash("toyon roster add", name="Rin", birthday="12/27")
        assert (await aoi.slash("toyon roster export")).attachments
        await aoi.slash("privacy export")
        await until(lambda: aoi.newest.attachments)
        assert loopback.messages(aoi.channel) == []
        post = await aoi.slash("toyon roster share")
        assert loopback.messages(aoi.channel) == [post]
        assert "Rin" in text(await ben.click(post, find(post, "share.copy")[0]))
        await assert_left_no_trace(client, loopback, aoi.channel)


async def test_a_user_install_reads_nothing_of_a_server_that_had_the_bot(loopback, settings):
    channel = loopback.new_channel()
    guild_id, names = channel.guild_id, ("Aoi", "Ben")
    aoi, ben = (Visitor(loopback, loopback.new_member(channel, name), channel) for name in names)
    loopback.installs.users.add(aoi.user.id)

    async def suggested_themes():
        answer = await loopback.autocomplete(aoi.user, channel, "toyon theme show", name="Club")
        return [choice["name"] for choice in answer.body["data"]["choices"]]

    async with in_this_process(loopback, settings) as client:
        async with client.database.write() as session:
            (await lock_server(session, guild_id)).language = "ja"
            held = [Birthday(f"No. {day}", 1, day) for day in range(1, 16)]
            await themes.create(session, guild_id, "Club", held, author_id=1, author_name="Mio")
            await session.merge(Member(guild_id=guild_id, user_id=aoi.user.id, names_hidden=True))
        assert await suggested_themes() == ["Club"]
        loopback.installs.remove_bot(guild_id)
        assert await suggested_themes() == []
        await aoi.slash("toyon roster add", name="Rin", birthday="12/27")
        post = await aoi.slash("toyon roster share")
        assert "birthdays for Toyon" in text(post)
        # Ben has not installed the app, so his click arrives under Aoi's install.
        assert "Rin" in text(await ben.click(post, find(post, "share.copy")[0]))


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
