import pytest

from tests.support import matches
from tests.support.clicks import forge_click


class Club:
    """Members of the simulated server, and matches that they have just played there."""

    def __init__(self, server):
        self.server = server
        self.aoi = server.member("Aoi")
        self.ben = server.member("Ben")
        self.manager = server.member("Mio", manage_guild=True)

    @property
    def database(self):
        return self.server.client.database

    def _here(self, more):
        server = self.server
        where = {"guild_id": server.guild.id, "channel_id": server.channel.id}
        names = {user.id: user.name for user in server.env.backend.users.values()}
        return {**where, "names": names, "at": server.env.now(), **more}

    async def finish(self, totals, **more):
        by_id = {getattr(player, "id", player): points for player, points in totals.items()}
        return await matches.finish(self.database, by_id, **self._here(more))

    async def play(self, game, players, **more):
        ids = [getattr(player, "id", player) for player in players]
        return await matches.play(self.database, game, ids, **self._here(more))

    async def run(self, member, command, **options):
        """The message that answers a command."""
        return (await member.slash(self.server.channel, command, **options)).response

    async def confirm(self, command, label, **options):
        """Run a command as the manager, and press the button that it asks for."""
        question = await self.run(self.manager, command, **options)
        return await self.manager.click(question, label=label)

    async def community_settings(self, member=None):
        member = member or self.manager
        panel = await self.run(member, "settings")
        return (await member.click(panel, label="Channels and more")).response

    async def choose(self, panel, setting, *values, member=None):
        member = member or self.manager
        return await member.select(panel, list(values), custom_id=f"settings:{setting}")

    async def forge(self, member, message, custom_id):
        result = forge_click(self.server.env, member, message, custom_id)
        await self.server.env.settle()
        return result.response


@pytest.fixture
def club(server):
    return Club(server)
