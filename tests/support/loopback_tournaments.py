"""A tournament's organiser and entrants on the loopback Discord."""

import discord

from tests.support.loopback import until
from tests.support.players import find
from tests.support.server import text


class Field:
    def __init__(self, loopback, size, channel=None):
        self.loopback, backend = loopback, loopback.backend
        self.channel = channel or loopback.new_channel()
        self.users = [loopback.new_member(self.channel, f"Guest {n:03}") for n in range(size)]
        may = discord.Permissions(manage_events=True).value
        role = backend.create_role(self.channel.guild_id, "Organiser", permissions=may)
        self.organiser = backend.make_user("Olive")
        backend.add_member(self.channel.guild_id, self.organiser.id, roles=[role.id])

    @property
    def live_messages(self):
        return [m for m in self.loopback.messages(self.channel) if text(m).startswith("## 🏆")]

    @property
    def message(self):
        return next(reversed(self.live_messages), None)

    @property
    def says(self):
        return text(self.message) if self.message else ""

    @property
    def threads(self):
        channels = self.loopback.backend.channels.values()
        return [channel for channel in channels if channel.parent_id == self.channel.id]

    def calls_in(self, thread):
        return [m for m in self.loopback.messages(thread) if m.content and find(m, "lobby.ready")]

    def lobbies_in(self, thread):
        return [m for m in self.loopback.messages(thread) if find(m, "lobby.sit_out")]

    def called(self):
        """Everyone who has been mentioned at a table, once for each time."""
        calls = (call for thread in self.threads for call in self.calls_in(thread))
        return [user_id for call in calls for user_id in call.mention_user_ids]

    def create(self, game, **options):
        return self.loopback.slash(
            self.organiser, self.channel, "tournament create", game=game, **options
        )

    def press(self, user, route):
        (button,) = find(self.message, f"tournament.{route}")
        return self.loopback.click(user, self.message, button["custom_id"])

    async def signed_up(self, game, **options):
        assert await self.create(game, **options)
        await until(lambda: self.message)
        for user in self.users:
            assert await self.press(user, "join")
        return self
