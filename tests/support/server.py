"""A simulated Discord server, and reading its messages as a player would."""

from contextlib import contextmanager

import discord
from simcord.backend.models import Overwrite
from simcord.components import walk_components
from simcord.enums import OverwriteType

from bot.wiring import create_client
from tests.support.limits import assert_labels_fit

BUTTON, MENU, TEXT = 2, 3, 10
DAY = 24 * 60 * 60


def text(message):
    """All the text of a message, or of the message that answered an interaction."""
    message = _answer(message)
    return message.content or "\n".join(part["content"] for part in _parts(message, TEXT))


def buttons(message):
    return _parts(message, BUTTON)


def menus(message):
    return _parts(message, MENU)


def caption(button):
    """A button's label. A card with art has none, and goes by its emoji, such as `hearts4`."""
    return button.get("label") or button["emoji"]["name"].rpartition("_")[0]


def labels(message, *, enabled=False):
    return [caption(b) for b in buttons(message) if not (enabled and b.get("disabled"))]


def _answer(message):
    if hasattr(message, "followups"):
        return message.followups[-1] if message.followups else message.response
    return message


def _parts(message, kind):
    return [part for part in walk_components(_answer(message).components) if part["type"] == kind]


class Server:
    def __init__(self, env, settings):
        self.env = env
        self.settings = settings
        self.guild = env.create_guild("Card club")
        self.channel = self.guild.create_text_channel("cards")
        self.locales = {}
        self.without_app = set()
        """The ids of servers where commands come only from their users' own installs."""
        self.errors_expected = False

    @property
    def client(self):
        return self.env.bot

    def member(self, name, *, japanese=False, guild=None, **permissions):
        guild = guild or self.guild
        roles = []
        if permissions:
            roles = [guild.create_role(name, permissions=discord.Permissions(**permissions))]
        member = guild.add_member(self.env.create_user(name), roles=roles)
        if japanese:
            self.locales[member.id] = "ja"
        return member

    def messages(self, viewer=None, channel=None):
        """What a member sees in a channel, oldest first. With no viewer, what everyone sees."""
        stored = self.env.backend.messages.get((channel or self.channel).id, {}).values()
        visible = [m for m in stored if m.visible_to(viewer.id if viewer else None)]
        return sorted(visible, key=lambda message: message.id)

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def in_the_bot(self, coroutine):
        """Call the bot's own code, so that SimCord can wait for the tasks which that starts."""
        with self.env._bot_scope():
            return await coroutine

    @contextmanager
    def requests(self):
        """A list that, after the block, holds the requests that the bot made during it."""
        made, before = [], len(self.env.http_requests)
        yield made
        made += self.env.http_requests[before:]

    async def deny(self, *permissions, channel=None):
        """Take exactly these permissions in a channel away from the bot."""
        denied = discord.Permissions(**dict.fromkeys(permissions, True)).value
        backend = self.env.backend
        overwrite = Overwrite(backend.bot_user.id, OverwriteType.MEMBER, deny=denied)
        backend.set_overwrite((channel or self.channel).id, overwrite)
        await self.env.settle()

    def thread(self):
        backend = self.env.backend
        backend.create_thread(self.channel.id, "table", self.guild.owner.id)
        return self.channel.threads[-1]

    def check_labels(self):
        """SimCord counts labels in code points, and lets direction controls through."""
        for request in self.env.http_requests:
            if not request.path.startswith("/applications"):
                assert_labels_fit(request.json)

    async def close(self):
        await self.env.settle()
        await self.client.close()

    async def restart(self, *, down_for=0):
        """Stop the bot, let some seconds pass, and start a new one on the same database."""
        await self.close()
        await self.env.advance_time(down_for)
        await self.env.restart_bot(create_client(self.settings))
